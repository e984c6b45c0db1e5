"""The prose of a Word document."""

import re
from io import BytesIO
from zipfile import ZipFile

import docx
from docx.document import Document

from hopsmith.corpus.limits import LARGEST_FILE, check_size
from hopsmith.corpus.prose import BULLET, Prose, one_line
from hopsmith.records import HopsmithError

_PARAGRAPHS = ".//w:p[not(ancestor::w:tbl or ancestor::w:txbxContent)]"
# The runs that a reader sees once every tracked change is accepted.
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent"
    " or w:rPr/*[self::w:vanish or self::w:strike][not(@w:val='0' or @w:val='false')])]"
)
_HEADING_STYLE = re.compile(r"title|heading")
_DROPPED_STYLE = re.compile(r"subtitle|toc|table of|header|footer|.*(?:caption|code|preformatted)")


def read_docx(data: bytes) -> Prose:
    """The title and the paragraphs. Tables, text boxes, code, headers, footers and notes go."""
    document = _open(data)
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    title = ""
    paragraphs: list[str] = []
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        style = styles.get(paragraph.style, "")
        text = one_line("".join(run.text for run in paragraph.xpath(_RUNS)))
        if _HEADING_STYLE.match(style):
            title = title or (text if style == "title" or not paragraphs else "")
        elif text and not _DROPPED_STYLE.match(style):
            paragraphs.append(text[bullet.end() :] if (bullet := BULLET.match(text)) else text)
    return Prose.of(title, paragraphs).titled(one_line(document.core_properties.title or ""))


def _open(data: bytes) -> Document:
    try:
        with ZipFile(BytesIO(data)) as archive:
            check_size(sum(member.file_size for member in archive.infolist()), LARGEST_FILE)
        return docx.Document(BytesIO(data))
    except HopsmithError:
        raise
    except Exception as error:  # the zip, XML and package layers each raise their own kinds
        raise HopsmithError(
            "corrupt, or encrypted with a password; save it from Word as a plain DOCX"
        ) from error
