"""The passages behind a record, and their ids."""

from collections import defaultdict
from collections.abc import Iterable

from hopsmith.records import Document, Evidence, Passage, Record


def passage_id(passage: Passage) -> str:
    """The user's own id for the chunk, or else the source and the passage's offset in it."""
    return passage.chunk_id or f"{passage.source}#{passage.start}"


def citation(evidence: Evidence) -> str:
    """Where a person can look the sentence up: "terms.pdf, page 3"."""
    page = "" if evidence.page is None else f", page {evidence.page}"
    chunk = "" if evidence.chunk_id is None else f", chunk {evidence.chunk_id}"
    return f"{evidence.source}{page}{chunk}"


def gold_passages(record: Record) -> list[Passage]:
    """The passages that hold the evidence, each once, in hop order."""
    context = dict(record.context)
    facts = dict(enumerate(record.supporting_facts))
    passages: dict[tuple[str, int], Passage] = {}
    for position, evidence in enumerate(record.evidence):
        title, index = facts.get(position, ("", 0))
        sentences = context.get(title, ())
        text = "".join(sentences)
        offset = text.find(evidence.text, len("".join(sentences[:index])))
        if offset < 0:
            text, offset = evidence.text, 0
        start = evidence.start - offset
        passages.setdefault(
            (evidence.source, start),
            Passage(evidence.source, start, text, title, chunk_id=evidence.chunk_id),
        )
    return list(passages.values())


class Locator:
    """Finds a record's passages in a corpus by their text, so the files may have moved since."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._by_text: dict[str, list[Passage]] = defaultdict(list)
        for document in documents:
            for passage in document.passages:
                self._by_text[passage.text.strip()].append(passage)

    def find(self, wanted: Passage) -> Passage | None:
        """The passage with this text. Of several, the one whose path and place are most alike."""

        def likeness(passage: Passage) -> tuple[bool, int, bool]:
            parts = (reversed(own.source.split("/")) for own in (passage, wanted))
            shared = sum(one == other for one, other in zip(*parts, strict=False))
            return passage.source == wanted.source, shared, passage.start == wanted.start

        return max(self._by_text.get(wanted.text.strip(), ()), key=likeness, default=None)
