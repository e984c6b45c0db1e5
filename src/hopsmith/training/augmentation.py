"""Growing labelled questions, or bare documents, into training data: Yu et al., section 4."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import Row, read_labelled, read_rows
from hopsmith.corpus.distractors import Distractors
from hopsmith.corpus.files import Corpus, load_corpus
from hopsmith.pipeline.generation import Generation
from hopsmith.reader.windows import known_title
from hopsmith.records import Document, Example

_JSON = (".json", ".jsonl", ".ndjson")
_MARKS = {"question", "data", "user_input", "input"}


class Augmentation:
    """Iterate it for the rows of a training file: the labelled ones unchanged, then the new ones.

    `paths` are documents, and files of labelled questions to take paragraphs from. `options` are
    those of `Generation`, and `generation` is that run, with its counts.
    """

    def __init__(self, paths: str | Path | Iterable[str | Path], **options: Any) -> None:
        given = list(map(Path, [paths] if isinstance(paths, str | PathLike) else paths))
        sets = {path: read_labelled(path) for path in given if _is_data_set(path)}
        others = [path for path in given if path not in sets]
        corpus = load_corpus(others) if others or not sets else Corpus(())
        lent = (d for path, own in sets.items() for d in _documents(path, (e for _, e in own)))
        self._corpus = replace(corpus, documents=(*corpus.documents, *lent))
        self._labelled = [row for own in sets.values() for row, _ in own]
        self._seed = options.get("seed", 0)
        self.generation = Generation(self._corpus, **options)

    def __iter__(self) -> Iterator[Row]:
        yield from self._labelled
        distractors = Distractors([p for d in self._corpus.documents for p in d.passages])
        for record in self.generation:
            yield record.to_dict() | {"context": distractors.context(record, self._seed)}


def _is_data_set(path: Path) -> bool:
    """Whether a file holds questions, and not chunks. One that is not whole JSON is an error."""
    first = next(read_rows(path), None) if path.suffix.lower() in _JSON else None
    if not isinstance(first, dict) or first.keys() & {"text", "page_content"}:
        return False
    return "qas" in repr(first.get("paragraphs")) or not _MARKS.isdisjoint(first)


def _documents(path: Path, examples: Iterable[Example]) -> Iterator[Document]:
    """The paragraphs that share a title make one document, and an untitled one is its own."""
    texts: dict[tuple[str, str], dict[str, None]] = {}
    for title, sentences in (paragraph for example in examples for paragraph in example.context):
        if text := " ".join(" ".join(sentences).split()):
            known = known_title(title)
            texts.setdefault((known, "" if known else text), {})[text] = None
    for number, ((title, _), paragraphs) in enumerate(texts.items(), 1):
        # With no title, a record takes the source's last part, and "#1" stands for an unknown one.
        source = f"{path.as_posix()}/{title or f'#{number}'}"
        yield Document.from_paragraphs(source, paragraphs, title=title)
