"""The prose of a PDF: its lines put back into paragraphs, without the page furniture."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from hopsmith.corpus.pdf_lines import Line, read_lines
from hopsmith.corpus.prose import BULLET, ENDS_SENTENCE, Prose
from hopsmith.corpus.wrapping import Unwrapper
from hopsmith.records import HopsmithError
from hopsmith.records.documents import Paragraph

_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|/) ?\d+)?\W*", re.IGNORECASE)
_ENDS_CLAUSE = re.compile(r"[.!?:;…][\"'”’)\]]*(?: and| or)?$")
_CLAUSE_NUMBER = re.compile(r"\((?:\d{1,2}|[a-z]|[ivx]+)\) ")
_CONTENTS_ENTRY = re.compile(r"(?:\. ?){4}\s*\d+$")
_LONGEST_LABEL = 12  # words of a heading, a caption or a table's cell


@dataclass(frozen=True, slots=True)
class _Body:
    """How the running text is set, in points."""

    size: float
    leading: float


def read_pdf(data: bytes) -> Prose:
    """The title and the paragraphs, each with its page. Headers, footers and tables go."""
    stated_title, pages = read_lines(data)
    pages = [[line for line in page if line.text] for page in pages]
    if not any(pages):
        raise HopsmithError("has no text layer, as a scan has none; run OCR on it first")
    body = _measure([line for page in pages for line in page])
    lines = [line for line in _without_furniture(pages, body) if _is_prose(line, body)]
    unwrapper = Unwrapper("\n".join(line.text for line in lines), typeset=True)
    title = ""
    paragraphs: list[Paragraph] = []
    for block in _blocks(lines, body):
        paragraph = _paragraph(block, unwrapper)
        if not _is_label(block, paragraph.text, body):
            paragraphs.append(paragraph)
        elif not title and not paragraphs and paragraph.page == 1:
            title = paragraph.text
    return Prose(title, tuple(paragraphs)).titled(stated_title)


def _measure(lines: list[Line]) -> _Body:
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    size = sizes.most_common(1)[0][0]
    drops = Counter(
        round(line.y - after.y)
        for line, after in pairwise(lines)
        if line.size == after.size == size
        and 0 < line.y - after.y < 3 * size
        and not ENDS_SENTENCE.search(line.text)
    )
    return _Body(size, drops.most_common(1)[0][0] if drops else 1.2 * size)


def _without_furniture(pages: list[list[Line]], body: _Body) -> Iterator[Line]:
    """Drop page numbers, and the lines that stand apart in a margin and recur there."""

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.y / 10)

    margins = [set(_margin_lines(page, body)) for page in pages]
    seen = Counter(found for margin in margins for found in set(map(key, margin)))
    for page, margin in zip(pages, margins, strict=True):
        for line in page:
            is_number = line.in_margin and _PAGE_NUMBER.fullmatch(line.text) and line in margin
            if not (is_number or (line in margin and seen[key(line)] > 1)):
                yield line


def _margin_lines(page: list[Line], body: _Body) -> Iterator[Line]:
    """Up to three lines at each end of the page that a gap parts from the rest."""
    downward = sorted(page, key=lambda line: -line.y)
    for lines in (downward, downward[::-1]):
        for count, (line, after) in enumerate(zip(lines[:3], [*lines[1:], None], strict=False), 1):
            if line.in_margin and (after is None or abs(line.y - after.y) > 1.5 * body.leading):
                yield from lines[:count]


def _is_prose(line: Line, body: _Body) -> bool:
    is_small_print = line.in_margin and line.size < 0.85 * body.size
    return not (line.in_cells or is_small_print or _CONTENTS_ENTRY.search(line.text))


def _blocks(lines: list[Line], body: _Body) -> Iterator[list[Line]]:
    block: list[Line] = []
    for line in lines:
        if block and not _continues(block, line, body):
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _continues(block: list[Line], line: Line, body: _Body) -> bool:
    """Whether `line` belongs to the paragraph whose lines so far are `block`."""
    last = block[-1]
    ended = _ENDS_CLAUSE.search(last.text)
    listed = BULLET.match(line.text) or _CLAUSE_NUMBER.match(line.text)
    if abs(line.size - last.size) > 0.1 * last.size or line.page > last.page + 1:
        return False
    if listed and (ended or BULLET.match(block[0].text)):
        return False
    if last.bold and not line.bold and not line.text[0].islower():
        return False
    if line.page > last.page or line.y > last.y:  # a new page or a new column
        runs_on = len(block) > 1 or line.text[0].islower() or len(last.text) > 60
        return runs_on and not ENDS_SENTENCE.search(last.text) and line.bold == last.bold
    if last.y - line.y > 1.25 * body.leading * max(1, last.size / body.size):
        return False
    # A line that left room for the next word was ended on purpose.
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    room = max(other.right for other in (*block[-5:], line)) - last.right
    return not (ENDS_SENTENCE.search(last.text) and room > next_word + 4 * last.size)


def _paragraph(block: list[Line], unwrapper: Unwrapper) -> Paragraph:
    first, *rest = (line.text for line in block)
    bullet = BULLET.match(first)
    pieces = unwrapper.pieces([first[bullet.end() :] if bullet else first, *rest])
    ends = accumulate(map(len, pieces))
    turns = (end for end, (a, b) in zip(ends, pairwise(block), strict=False) if a.page != b.page)
    return Paragraph("".join(pieces), block[0].page, page_turns=tuple(turns))


def _is_label(block: list[Line], text: str, body: _Body) -> bool:
    """Whether a block is a heading, a caption or a table's cell."""
    if block[0].size > 1.15 * body.size and len(block) <= 3 and not text.endswith("."):
        return True
    is_sentence = _ENDS_CLAUSE.search(text) or BULLET.match(block[0].text)
    return not is_sentence and len(text.split()) <= _LONGEST_LABEL
