"""The lines of text in a PDF, in the order that they were drawn."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from itertools import pairwise

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTFigure, LTItem, LTPage
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import resolve1
from pdfminer.utils import decode_text

from hopsmith.corpus.prose import one_line
from hopsmith.records import HopsmithError

# With no handler, Python would print pdfminer's warnings about odd fonts and colours.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())

_LIGATURE = re.compile("[\ufb00-\ufb06]")
_UNMAPPED_GLYPH = re.compile(r"\(cid:\d+\)")
_WORD_GAP = 0.15  # of the font size
_CELL_GAP = 2.0
_WIDEST_MARKER = 6  # characters of a list's marker, which a wide gap may follow


@dataclass(frozen=True, slots=True)
class Line:
    """One line. Lengths are in points, and `y` runs up the page."""

    text: str
    page: int
    left: float
    right: float
    y: float
    size: float
    bold: bool
    in_margin: bool  # near the top or the bottom of the page
    in_cells: bool  # broken by gaps that are too wide for spaces


def read_lines(data: bytes) -> tuple[str, list[list[Line]]]:
    """The title in the file's properties, and the lines of each page."""
    try:
        document = PDFDocument(PDFParser(BytesIO(data)))
        pages = [list(_lines(page, number)) for number, page in enumerate(_pages(document), 1)]
        title = resolve1(document.info[0].get("Title")) if document.info else None
    except PDFEncryptionError as error:
        raise HopsmithError("encrypted; save a copy with no password") from error
    except Exception as error:  # a damaged file can fail anywhere in the parser, in any way
        raise HopsmithError("corrupt, or not a PDF; export it again") from error
    return one_line(decode_text(title)) if isinstance(title, bytes) else "", pages


def _pages(document: PDFDocument) -> Iterator[LTPage]:
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    for page in PDFPage.create_pages(document):
        PDFPageInterpreter(resources, device).process_page(page)
        yield device.get_result()


def _characters(items: Iterable[LTItem]) -> Iterator[LTChar]:
    for item in items:
        if isinstance(item, LTFigure):
            yield from _characters(item)
        elif isinstance(item, LTChar) and abs(item.matrix[1]) < 0.1 * abs(item.matrix[0]):
            yield item  # slanted and sideways text is a watermark or a stamp


def _lines(page: LTPage, number: int) -> Iterator[Line]:
    rows: list[list[LTChar]] = []
    for char in _characters(page):
        last = rows[-1][-1] if rows else None
        if last is None or abs(char.y0 - last.y0) > 0.7 * max(char.size, last.size):
            rows.append([])
        rows[-1].append(char)
    for row in rows:
        if ink := [char for char in row if char.get_text().strip()]:
            size = Counter(round(char.size, 1) for char in ink).most_common(1)[0][0]
            y = next(char.y0 for char in ink if round(char.size, 1) == size)
            gaps = (after.x0 - char.x1 for char, after in pairwise(ink[_WIDEST_MARKER:]))
            yield Line(
                text=_text(row, size, y),
                page=number,
                left=ink[0].x0,
                right=ink[-1].x1,
                y=y,
                size=size,
                bold=all("bold" in str(char.fontname).lower() for char in ink),
                in_margin=not 0.14 * page.height < y < 0.86 * page.height,
                in_cells=any(gap > _CELL_GAP * size for gap in gaps),
            )


def _text(row: list[LTChar], size: float, y: float) -> str:
    text = ""
    for before, char in pairwise([row[0], *row]):
        text += " " if char.x0 - before.x1 > _WORD_GAP * size else ""
        raised = char.size < 0.85 * size and char.y0 > y + 0.2 * size
        is_note_mark = raised and char.get_text().isdigit() and text.endswith(tuple(".,;:”)"))
        text += "" if is_note_mark else char.get_text()
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return one_line(_UNMAPPED_GLYPH.sub("", re.sub(r"\xad\s*$", "-", text)))
