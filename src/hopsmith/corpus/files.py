"""Loading a corpus from a user's files, chunks and texts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from hopsmith.corpus.chunks import as_chunk, join_chunks
from hopsmith.corpus.copies import drop_copies
from hopsmith.corpus.folders import find_files
from hopsmith.corpus.formats import FORMATS, read_file
from hopsmith.corpus.screening import find_fault
from hopsmith.records import Document, HopsmithError, Skipped


class _HasPageContent(Protocol):
    @property
    def page_content(self) -> str: ...


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


type Input = str | PathLike[str] | Mapping[str, Any] | _HasPageContent | _HasText
type Paths = Input | Iterable[Input]


@dataclass(frozen=True, slots=True)
class Corpus:
    """The documents that were read, each with a source of its own, and what was not read."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()


def load_corpus(paths: Paths = (), *, texts: str | Iterable[str] = ()) -> Corpus:
    """Read documents. Evidence offsets are into the text of the documents that this returns.

    Args:
        paths: Files, folders of them at any depth, and chunks: dicts, or objects shaped like
            LangChain's or LlamaIndex's documents. A string here is always a path.
        texts: Plain strings, each the text of one document.

    Raises:
        HopsmithError: if a path is missing, a chunk has no text, or nothing gives a document.
    """
    items = _listed(paths)
    if any(item == "" for item in items if isinstance(item, str)):
        raise HopsmithError('A path is empty. Give "." for the current folder.')
    roots = [Path(item) for item in items if isinstance(item, str | PathLike)]
    files, skipped = find_files(roots)
    found = _from_objects([i for i in items if not isinstance(i, str | PathLike)] + _listed(texts))
    documents = []
    for document in _named_apart([*_from_files(files, skipped), *found]):
        if fault := find_fault(document):
            skipped.append(Skipped(document.source, fault))
        else:
            documents.append(document)
    if not documents:
        place = ", ".join(map(str, roots)) or "what was given"
        reasons = "".join(f"\n  {item.source}: {item.reason}" for item in skipped[:20])
        raise HopsmithError(f"No documents in {place}. Hopsmith reads {FORMATS}.{reasons}")
    documents, copies = drop_copies(documents)
    return Corpus(tuple(documents), (*skipped, *copies))


def _listed(given: Any) -> list[Any]:
    # The frameworks' documents are Pydantic models, which iterate over their own fields.
    is_one = isinstance(given, str | bytes | Mapping) or hasattr(given, "metadata")
    return [given] if is_one or not isinstance(given, Iterable) else list(given)


def _from_files(files: list[Path], skipped: list[Skipped]) -> Iterator[Document]:
    for file in files:
        try:
            yield from read_file(file)
        except (HopsmithError, OSError) as error:
            skipped.append(Skipped(file.as_posix(), getattr(error, "strerror", None) or str(error)))


def _from_objects(items: list[Any]) -> list[Document]:
    loaded = [item for item in items if isinstance(item, Document)]
    others = ((n, item) for n, item in enumerate(items, 1) if not isinstance(item, Document))
    try:
        return [*loaded, *join_chunks((as_chunk(item, number) for number, item in others), "")]
    except HopsmithError as error:
        raise HopsmithError(f"Cannot read the documents given: {error}.") from error


def _named_apart(documents: list[Document]) -> Iterator[Document]:
    """Number a source that is taken, as when two chunk files each cite a "report.pdf"."""
    taken = {document.source for document in documents}
    uses: Counter[str] = Counter()
    for document in documents:
        name = document.source
        uses[name] += 1
        if uses[name] == 1:
            yield document
            continue
        while (source := f"{name} ({uses[name]})") in taken:
            uses[name] += 1
        passages = tuple(replace(passage, source=source) for passage in document.passages)
        yield replace(document, source=source, passages=passages)
