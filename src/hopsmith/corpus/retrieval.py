"""Finding the passages that bear on a question."""

from collections.abc import Iterator, Sequence

import bm25s
import numpy as np

from hopsmith.records import Passage
from hopsmith.text.names import content_words, words


class PassageIndex:
    """BM25 over passages, each with its document's title."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = passages
        self._index = bm25s.BM25()
        tokens = [list(words(f"{passage.title} {passage.text}")) for passage in passages]
        self._index.index(tokens, show_progress=False)

    def search(self, query: str, limit: int) -> Iterator[Passage]:
        """Up to `limit` passages that share a content word with `query`, best first."""
        if terms := sorted(content_words(query)):
            scores = self._index.get_scores(terms)
            matching = np.flatnonzero(scores)
            ranked = matching[np.argsort(-scores[matching], kind="stable")]
            yield from (self._passages[index] for index in ranked[:limit])
