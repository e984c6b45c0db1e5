"""Reading one file with the reader for its format."""

from collections.abc import Callable
from pathlib import Path

from charset_normalizer import from_bytes

from hopsmith.corpus.chunks import Chunk, join_chunks, read_csv_chunks, read_json_chunks
from hopsmith.corpus.limits import LARGEST_FILE, LARGEST_TEXT, check_size
from hopsmith.corpus.markdown import read_markdown
from hopsmith.corpus.plain import read_plain
from hopsmith.corpus.prose import Prose
from hopsmith.records import Document, HopsmithError

FORMATS = "text, Markdown, HTML, PDF, DOCX, or chunks in JSONL, JSON or CSV"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


# The libraries for these three formats are imported only when such a file is met.
def _read_html(text: str) -> Prose:
    from hopsmith.corpus.html import read_html

    return read_html(text)


def _read_pdf(data: bytes) -> Prose:
    from hopsmith.corpus.pdf import read_pdf

    return read_pdf(data)


def _read_docx(data: bytes) -> Prose:
    from hopsmith.corpus.word import read_docx

    return read_docx(data)


_TEXT_READERS: dict[str, Callable[[str], Prose]] = {
    **dict.fromkeys((".txt", ".text"), read_plain),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _read_html),
}
_BINARY_READERS: dict[str, Callable[[bytes], Prose]] = {".pdf": _read_pdf, ".docx": _read_docx}
_CHUNK_READERS: dict[str, Callable[[str], list[Chunk]]] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), read_json_chunks),
    **dict.fromkeys((".csv", ".tsv"), read_csv_chunks),
}


def read_file(file: Path) -> list[Document]:
    """The document in `file`, or the several that its chunks make.

    Raises:
        HopsmithError: with the cause, which does not name the file.
        OSError: if the file cannot be opened.
    """
    suffix = file.suffix.lower()
    if suffix not in _TEXT_READERS | _BINARY_READERS | _CHUNK_READERS:
        raise HopsmithError("not a format that Hopsmith reads")
    size = file.stat().st_size
    check_size(size, LARGEST_TEXT if suffix in _TEXT_READERS else LARGEST_FILE)
    if not size:
        raise HopsmithError("empty")
    # A name that is not valid Unicode could not be written to a record.
    source, data = file.as_posix().encode(errors="backslashreplace").decode(), file.read_bytes()
    if suffix in _CHUNK_READERS:
        documents = list(join_chunks(_CHUNK_READERS[suffix](decode(data)), source))
        if not documents:
            raise HopsmithError("no chunks in it")
        return documents
    binary = _BINARY_READERS.get(suffix)
    prose = binary(data) if binary else _TEXT_READERS[suffix](decode(data))
    return [Document.from_paragraphs(source, prose.paragraphs, title=prose.title)]


def decode(data: bytes) -> str:
    """The text of a file, which may not be blank."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise HopsmithError("not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    if not str(match).strip():
        raise HopsmithError("empty")
    return str(match)
