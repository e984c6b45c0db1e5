"""Titles that are unique within a record, as HotpotQA's shape needs."""

from collections.abc import Container
from itertools import chain, count


def free_title(title: str, taken: Container[str]) -> str:
    """`title`, with a number after it if it is taken."""
    options = chain([title], (f"{title} ({number})" for number in count(2)))
    return next(option for option in options if option not in taken)
