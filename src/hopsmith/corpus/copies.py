"""Finding documents that repeat another, so that one text never counts as two hops."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

from hopsmith.records import Document, Passage, Skipped
from hopsmith.records.documents import Paragraph

_WORD = re.compile(r"[^\W_]+")
_SHINGLE = 4  # words
_SHARED = 0.85  # the share of a copy's shingles that its original has
_SAMPLING = 8  # the index holds one shingle in this many
_SUSPECTS = 3
_SHORTEST_CLAIM = 5  # words


def drop_copies(documents: Sequence[Document]) -> tuple[list[Document], list[Skipped]]:
    """The documents, in order, without the text that one repeats from a longer or earlier one.

    A near copy keeps the passages that say something of their own, such as another name or date.
    """
    kept: dict[int, Document] = {}
    skipped: dict[int, Skipped] = {}
    index = _Index()
    for number, document in sorted(enumerate(documents), key=lambda item: -len(item[1].text)):
        originals = index.add(document)
        if not originals:
            kept[number] = document
            continue
        reason = f"a copy of {originals[0].source}"
        if own := [p for p in document.passages if all(_is_new(p, o) for o in originals)]:
            paragraphs = (Paragraph(p.text, p.page, p.chunk_id, p.page_turns) for p in own)
            kept[number] = Document.from_paragraphs(
                document.source, paragraphs, title=document.title
            )
            reason = f"mostly {reason}; read only the passages that differ ({len(own)})"
        skipped[number] = Skipped(document.source, reason)
    return [kept[n] for n in sorted(kept)], [skipped[n] for n in sorted(skipped)]


class _Index:
    """The first document to hold each sampled shingle. The work grows with the text, not pairs."""

    def __init__(self) -> None:
        self._documents: list[Document] = []
        self._holders: dict[int, int] = {}
        self._texts: dict[str, Document] = {}

    def add(self, document: Document) -> list[Document]:
        """Add `document`, and return the documents before it that hold nearly all of its text."""
        if (twin := self._texts.setdefault(document.text, document)) is not document:
            return [twin]
        shingles = _shingles(document.text)
        sample = {s for s in shingles if s % _SAMPLING == 0} | {min(shingles)}
        votes = Counter(self._holders[s] for s in sorted(sample) if s in self._holders)
        self._holders |= {s: len(self._documents) for s in sample if s not in self._holders}
        self._documents.append(document)
        if 2 * votes.total() < len(sample):
            return []
        suspects = (self._documents[number] for number, _ in votes.most_common(_SUSPECTS))
        return [
            d for d in suspects if len(shingles & _profile(d.text)[0]) >= _SHARED * len(shingles)
        ]


def _is_new(passage: Passage, original: Document) -> bool:
    if passage.text in original.text:
        return False
    shingles, vocabulary = _profile(original.text)
    words, own = _WORD.findall(passage.text), _shingles(passage.text)
    names = (word for word in words if not word.islower())
    return len(words) >= _SHORTEST_CLAIM and (
        2 * len(own & shingles) < len(own) or any(n.casefold() not in vocabulary for n in names)
    )


@lru_cache(maxsize=8)
def _profile(text: str) -> tuple[frozenset[int], frozenset[str]]:
    return _shingles(text), frozenset(_WORD.findall(text.casefold()))


def _shingles(text: str) -> frozenset[int]:
    words = _WORD.findall(text.casefold())
    starts = range(max(1, len(words) - _SHINGLE + 1))
    return frozenset(crc32(" ".join(words[i : i + _SHINGLE]).encode()) for i in starts)
