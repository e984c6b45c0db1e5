"""Finding a user's files, and reading each as a document."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes
from spacy.lang.en.stop_words import STOP_WORDS

from hopsmith.corpus.markdown import read_markdown
from hopsmith.corpus.plain import read_plain
from hopsmith.records import Document, HopsmithError, Skipped
from hopsmith.text.names import words
from hopsmith.text.view import ASIDE

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]

READERS: dict[str, Callable[[str], tuple[str, list[str]]]] = {
    ".txt": read_plain,
    ".text": read_plain,
    ".md": read_markdown,
    ".markdown": read_markdown,
}
LARGEST_FILE = 50_000_000  # bytes
LONGEST_PARAGRAPH = 100_000  # characters
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True, slots=True)
class Corpus:
    """The documents that were read, and the files that were not."""

    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...] = ()


def load_corpus(paths: Paths) -> Corpus:
    """Read files, and folders of them at any depth. Evidence offsets are into these documents.

    Raises:
        HopsmithError: if a path is missing, or no file gives a document.
    """
    roots = [Path(path) for path in ([paths] if isinstance(paths, str | PathLike) else paths)]
    documents: dict[str, Document] = {}
    skipped = []
    for file in _files(roots):
        try:
            document = _read(file)
        except (HopsmithError, OSError) as error:
            skipped.append(Skipped(file.as_posix(), getattr(error, "strerror", None) or str(error)))
            continue
        original = documents.setdefault(document.text, document)
        if original is not document:
            skipped.append(Skipped(document.source, f"a copy of {original.source}"))
    if not documents:
        reasons = "".join(f"\n  {item.source}: {item.reason}" for item in skipped[:20])
        raise HopsmithError(
            f"No documents in {', '.join(map(str, roots))}. "
            f"Hopsmith reads {', '.join(READERS)} files.{reasons}"
        )
    return Corpus(tuple(documents.values()), tuple(skipped))


def _files(roots: list[Path]) -> Iterable[Path]:
    """Each file once, in an order that is the same on every machine."""
    files: dict[Path, Path] = {}
    for root in roots:
        if not root.exists():
            raise HopsmithError(f"{root} does not exist.")
        for file in sorted(_walk(root), key=Path.as_posix) if root.is_dir() else [root]:
            files.setdefault(file.resolve(), file)
    return files.values()


def _walk(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden:
            yield path


def _read(file: Path) -> Document:
    reader = READERS.get(file.suffix.lower())
    if reader is None:
        raise HopsmithError("not a text or Markdown file")
    if file.stat().st_size > LARGEST_FILE:
        raise HopsmithError(f"larger than {LARGEST_FILE // 1_000_000} MB; split it")
    decoded = from_bytes(file.read_bytes(), cp_isolation=_ENCODINGS, threshold=1.0).best()
    if decoded is None or "\0" in str(decoded):
        raise HopsmithError("not text in UTF-8, UTF-16 or Windows-1252")
    title, paragraphs = reader(unicodedata.normalize("NFC", "\n".join(str(decoded).splitlines())))
    if any(len(paragraph) > LONGEST_PARAGRAPH for paragraph in paragraphs):
        raise HopsmithError(
            f"a paragraph is over {LONGEST_PARAGRAPH:,} characters; add blank lines"
        )
    document = Document.from_paragraphs(file.as_posix(), paragraphs, title=title)
    if not document.text:
        raise HopsmithError("no prose in it")
    if not _is_english(document.text):
        raise HopsmithError("not English prose")
    return document


def _is_english(text: str) -> bool:
    """About two in five words of English prose are stop words. A short text is given the doubt."""
    sample = words(ASIDE.sub("", text[:20_000]))
    common = sum(word in STOP_WORDS and len(word) > 1 for word in sample)
    return len(sample) < 30 or common >= 0.1 * len(sample)
