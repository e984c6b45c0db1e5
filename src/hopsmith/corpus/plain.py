"""The prose of a plain text file."""

import re
from itertools import pairwise

from hopsmith.corpus.prose import BULLET, ENDS_SENTENCE, Prose, normalise
from hopsmith.corpus.templating import strip_templating
from hopsmith.corpus.wrapping import Unwrapper

_FENCED_CODE = re.compile(r"^(```|~~~)\w*[ \t]*\n.*?^\1[ \t]*$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(
    r"^#{1,6} +(.+)|(?:\A|(?<=\n\n))(.*[^.\s])[ \t]*\n(?:={3,}|-{3,})[ \t]*$", re.MULTILINE
)
_TABLE_OR_RULE = re.compile(r"^[ \t]*(?:\|.*\||[-=+*_~|][-=+*_~|: ]{2,})[ \t]*$", re.MULTILINE)
_WIDEST_WRAP = 120


def read_plain(text: str, *, find_title: bool = True) -> Prose:
    """The title and the paragraphs. Front matter, headings, fenced code and drawn tables go.

    Without `find_title`, as for a chunk from the middle of a document, a first line that is no
    sentence stays a paragraph.
    """
    title, text = strip_templating(normalise(text))
    text = _FENCED_CODE.sub("", text).strip()
    if heading := _HEADING.match(text):
        title = title or (heading[1] or heading[2]).strip()
    text = _TABLE_OR_RULE.sub("", _HEADING.sub("", text)).strip()
    unwrapper = Unwrapper(text)
    groups = (lines for block in re.split(r"\n\s*\n", text) for lines in _paragraphs(block))
    prose = Prose.of(title, ("".join(unwrapper.pieces(lines)) for lines in groups))
    return prose.titled() if find_title else prose


def _paragraphs(block: str) -> list[list[str]]:
    """The lines of each paragraph. A bullet starts one, as does a line after an unwrapped line."""
    lines = [line.strip() for line in block.splitlines()]
    is_list = sum(bool(BULLET.match(line)) for line in lines) > 1
    paragraphs: list[list[str]] = []
    for previous, line in pairwise(["", *lines]):
        ended = not previous or ENDS_SENTENCE.search(previous)
        # In mid-sentence, a lone "12. The" or "- and" is where a wrapped line happens to start.
        bullet = BULLET.match(line) if ended or is_list else None
        if not paragraphs or bullet or (ended and len(previous) > _WIDEST_WRAP):
            paragraphs.append([])
        paragraphs[-1].append(line[bullet.end() :] if bullet else line)
    return paragraphs
