"""The prose of a plain text file."""

import re

_ENDS_SENTENCE = re.compile(r"[.!?:…][\"'”’)\]]*$")
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)])\s+")
_LONGEST_TITLE = 200
_WIDEST_WRAP = 120


def read_plain(text: str) -> tuple[str, list[str]]:
    """The title and the paragraphs. A first line that stands apart and is no sentence is a title."""
    blocks = [block.splitlines() for block in re.split(r"\n\s*\n", text.strip())]
    paragraphs = [paragraph for block in blocks for paragraph in _unwrap(block)]
    if len(paragraphs) > 1 and len(paragraphs[0]) <= _LONGEST_TITLE:
        first = paragraphs[0]
        if not _ENDS_SENTENCE.search(first) or re.search(r"\b[A-Z]\.[A-Z]\.$", first):
            return first, paragraphs[1:]
    return "", paragraphs


def _unwrap(lines: list[str]) -> list[str]:
    """Join hard-wrapped lines. A bullet starts a paragraph, as does a line after an unwrapped one."""
    paragraphs: list[list[str]] = []
    previous = ""
    for line in map(str.strip, lines):
        bullet = _BULLET.match(line)
        unwrapped = len(previous) > _WIDEST_WRAP and _ENDS_SENTENCE.search(previous)
        if not paragraphs or bullet or unwrapped:
            paragraphs.append([])
        paragraphs[-1].append(line[bullet.end() :] if bullet else line)
        previous = line
    return [" ".join(paragraph) for paragraph in paragraphs]
