"""What the checks of wording look for in a step's phrase."""

import re

from hopsmith.generator.prompts import KNOWN

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
POST = re.compile(r"(\w+) (?:of|for|at) \[X\]")
YEAR = re.compile(r"\b\d{4}\b")
_SPECIFIC = re.compile(r"\b[^\W_a-z][\w.,]*")  # a name's word or a number


def specifics(phrase: str) -> list[str]:
    """The names and numbers that the generator wrote. The first word of a question is neither."""
    return [
        m[0]
        for m in _SPECIFIC.finditer(phrase.replace(KNOWN, " "))
        if m.start() and not m[0].islower()
    ]
