"""Answering a question from paragraphs: a selector picks them, and a network reads them."""
