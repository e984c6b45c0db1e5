"""Chunks that the user has cut already, from a file's rows or from Python objects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hopsmith.corpus.markdown import read_markdown
from hopsmith.corpus.plain import read_plain
from hopsmith.corpus.prose import Prose, one_line
from hopsmith.corpus.rows import csv_rows, json_rows
from hopsmith.records import Document, HopsmithError
from hopsmith.records.documents import Paragraph

# The names that each field goes by, the surest first.
_TEXT = ("text", "page_content", "content", "contents", "chunk_text", "chunk", "passage", "body")
_ID = ("chunk_id", "id", "node_id", "passage_id", "uuid", "doc_id")
_SOURCE = ("source", "file_path", "file_name", "filename", "url", "document_id", "doc_id")
_TITLE = ("title", "document_title")
_PAGE = ("page", "page_number", "page_label")
_ATTRIBUTES = ("page_content", "text", "content", "id", "id_", "title", "metadata", "meta")
_NO_TEXT = f"name it {', '.join(_TEXT[:2])} or {_TEXT[2]}"


@dataclass(frozen=True, slots=True)
class Chunk:
    """One piece of text, and what the user says of it. A field that is not given is empty."""

    text: str
    id: str = ""
    source: str = ""
    title: str = ""
    page: str = ""


def read_json_chunks(text: str) -> list[Chunk]:
    """The chunks of a JSON Lines file, a JSON array, or an object that wraps one such array."""
    rows = list(json_rows(text))
    if len(rows) == 1 and isinstance(rows[0], dict) and not _texts(_fields(rows[0])):
        arrays = [v for v in rows[0].values() if isinstance(v, list) and v and _is_row(v[0])]
        rows = arrays[0] if len(arrays) == 1 else rows
    return [as_chunk(row, number) for number, row in enumerate(rows, 1)]


def read_csv_chunks(text: str) -> list[Chunk]:
    """The chunks of a table, one a row."""
    chunks = [as_chunk(row, n) for n, row in enumerate(csv_rows(text, _header_score), 1)]
    if not chunks:
        raise HopsmithError(f"no rows under a header with a column for the text; {_NO_TEXT}")
    return chunks


def as_chunk(item: object, number: int) -> Chunk:
    """Read a string, a dict, or an object like LangChain's or LlamaIndex's documents."""
    if isinstance(item, str):
        return Chunk(item)
    if not isinstance(item, Mapping):
        item = {name: getattr(item, name) for name in _ATTRIBUTES if hasattr(item, name)}
    own = _fields(item)
    texts = _texts(own)
    if not texts:
        raise HopsmithError(f"chunk {number} has no field that holds its text; {_NO_TEXT}")
    if len(set(texts.values()) - {""}) > 1:
        raise HopsmithError(f"chunk {number} has text in {' and '.join(texts)}; keep only one")
    metadata = own.get("metadata") or own.get("meta")
    fields = _fields(metadata) if isinstance(metadata, Mapping) else {}
    fields |= {name: value for name, value in own.items() if _scalar(value)}
    described = (_first(fields, names) for names in (_ID, _SOURCE, _TITLE, _PAGE))
    return Chunk(max(texts.values()), *described)


def join_chunks(chunks: Iterable[Chunk], origin: str) -> Iterator[Document]:
    """One document for each source and title. A chunk that has neither stands alone.

    `origin` is the file that held the chunks, or empty. It names a document with no source.
    """
    groups: dict[tuple[str, str, int], list[Chunk]] = defaultdict(list)
    for number, chunk in enumerate(chunks, 1):
        groups[chunk.source, chunk.title, 0 if chunk.source or chunk.title else number] += [chunk]
    sharing = Counter(source for source, _, _ in groups)
    for (source, title, number), group in groups.items():
        if not source:
            part = title or group[0].id or f"text {number}"
            source = f"{origin}#{part}" if origin else part
        elif sharing[source] > 1 and title:
            source = f"{source}#{title}"
        yield _document(source, one_line(title), group)


def _document(source: str, title: str, chunks: list[Chunk]) -> Document:
    paragraphs: list[Paragraph] = []
    for chunk in chunks:
        untitled = not title and not paragraphs
        prose = _prose(chunk, find_title=untitled)
        title = prose.title if untitled else title
        number = re.fullmatch(r"(\d{1,9})(?:\.0)?", chunk.page)
        page = int(number[1]) if number else chunk.page or None
        paragraphs += (Paragraph(p.text, page, chunk.id or None) for p in prose.paragraphs)
    return Document.from_paragraphs(source, paragraphs, title=title)


def _prose(chunk: Chunk, *, find_title: bool) -> Prose:
    if chunk.source.lower().endswith((".md", ".markdown")):
        return read_markdown(chunk.text)
    return read_plain(chunk.text, find_title=find_title)


def _key(name: object) -> str:
    """One spelling for "Chunk ID", "chunkId" and "chunk_id", and for "_id" and "id_"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name))
    return "_".join(re.findall(r"[^\W_]+", spaced.lower()))


def _fields(row: Mapping[Any, Any]) -> dict[str, Any]:
    return {_key(name): value for name, value in row.items()}


def _texts(fields: dict[str, Any]) -> dict[str, str]:
    present = (name for name in _TEXT if isinstance(fields.get(name, 0), str | None))
    texts = {name: fields[name] or "" for name in present}
    # Beside another text, "chunk" or "passage" is a number or a label.
    return {name: text for name, text in texts.items() if name in _TEXT[:3]} or texts


def _is_row(value: Any) -> bool:
    return isinstance(value, dict) and bool(_texts(_fields(value)))


def _scalar(value: Any) -> str:
    absent = value is None or value != value  # a data frame has NaN for an empty cell
    return "" if isinstance(value, Mapping | list) or absent else str(value).strip()


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> str:
    return next(filter(None, (_scalar(fields.get(name)) for name in names)), "")


def _header_score(cells: list[str]) -> int:
    names = set(map(_key, cells))
    if names.isdisjoint(_TEXT):
        return 0
    return len(names.intersection(_TEXT + _ID + _SOURCE + _TITLE + _PAGE))
