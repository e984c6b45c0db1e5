"""Finding the passages that bear on a question."""

from collections.abc import Iterable, Sequence

import bm25s
import numpy as np
from numpy.typing import NDArray

from hopsmith.records import Passage
from hopsmith.text.names import content_words, words


class PassageIndex:
    """BM25 over passages, each with its document's title."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._positions = {passage: position for position, passage in enumerate(passages)}
        self._index = bm25s.BM25()
        tokens = [list(words(f"{passage.title} {passage.text}")) for passage in passages]
        self._index.index(tokens, show_progress=False)

    def search(self, query: str, limit: int) -> list[Passage]:
        """Up to `limit` passages that share a content word with `query`, best first."""
        return self._best(self._scores(content_words(query)), limit)

    def join(self, first: Iterable[str], second: Iterable[str], limit: int) -> list[Passage]:
        """Up to `limit` passages that match both sets of words, best first."""
        return self._best(self._scores(first) * self._scores(second), limit)

    def rank(self, terms: Iterable[str], passages: Iterable[Passage]) -> list[Passage]:
        """`passages`, with those that match `terms` best first."""
        scores = self._scores(terms)
        return sorted(passages, key=lambda passage: -scores[self._positions[passage]])

    def _scores(self, terms: Iterable[str]) -> NDArray[np.float32]:
        ordered = sorted(terms)
        return self._index.get_scores(ordered) if ordered else np.zeros(len(self._passages), "f")

    def _best(self, scores: NDArray[np.float32], limit: int) -> list[Passage]:
        matching = np.flatnonzero(scores)
        ranked = matching[np.argsort(-scores[matching], kind="stable")]
        return [self._passages[index] for index in ranked[:limit]]
