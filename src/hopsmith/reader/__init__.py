"""Answering a question from a given text."""
