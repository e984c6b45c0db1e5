"""Joining wrapped lines, where a hyphen at a line's end may or may not belong to the word."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

_WORD = re.compile(r"\w+(?:-\w+)*")
_BROKEN_WORD = re.compile(r"\b\w+-\n\s*\w+")
_HEAD = re.compile(r"\b(\w+)-$")
_TAIL = re.compile(r"\w+")
_CLOSED_DASH = re.compile(r"\S[—–]$")
_SUSPENDED = re.compile(r"(?:and|or|to) ")  # "pre- and post-war"
_COMPOUND_HEADS = frozenset("half high ill long low non self short well".split())
_LONGEST_WORD = 60


class Unwrapper:
    """Joins the lines of one text, spelling a broken word as the rest of that text does.

    Where the text gives no hint, `typeset` decides: typesetters break words between syllables,
    while text editors break them only at a hyphen of their own.
    """

    def __init__(self, text: str, *, typeset: bool = False) -> None:
        self._text, self._typeset = text, typeset

    def pieces(self, lines: Sequence[str]) -> list[str]:
        """Each line with the ending that joins it to the next."""
        return [*(self._ended(line, after) for line, after in pairwise(lines)), *lines[-1:]]

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(_WORD.findall(_BROKEN_WORD.sub(" ", self._text).lower()))

    def _ended(self, line: str, after: str) -> str:
        if _CLOSED_DASH.match(line[-2:]):
            return line
        head = _HEAD.search(line[-_LONGEST_WORD:]) if line.endswith("-") else None
        tail = _TAIL.match(after)
        if not head or not tail:
            return f"{line} "
        if (head[1] + tail[0]).lower() in self._words and f"{head[1]}{tail[0]}".isalpha():
            return line if f"{head[1]}-{tail[0]}".lower() in self._words else line[:-1]
        if _SUSPENDED.match(after):
            return f"{line} "
        return line[:-1] if self._typeset and not self._is_compound(head[1], tail[0]) else line

    def _is_compound(self, head: str, tail: str) -> bool:
        if not (head + tail).isalpha() or head.isupper() != tail[0].isupper():
            return True
        head, tail = head.lower(), tail.lower()
        both_words = min(len(head), len(tail)) > 2 and {head, tail} <= self._words
        return both_words or head in _COMPOUND_HEADS or f"{head}-{tail}" in self._words
