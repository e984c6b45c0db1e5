"""Keeping inputs to a size that can be read: long paragraphs are selected piece by piece."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hopsmith.records import Titled

_MOST_WORDS = 180  # two such pieces and a question fit one window
_WORD = re.compile(r"\w[^\s]*")
_LONGEST_QUESTION = 700  # bytes


def is_askable(question: str) -> bool:
    """Whether `question` has words, and few enough to leave room for the paragraphs."""
    return bool(_WORD.search(question)) and len(question.encode()) <= _LONGEST_QUESTION


def in_pieces(paragraphs: Iterable[Titled]) -> list[tuple[Titled, range]]:
    """Each piece of each paragraph, with the indices that its sentences had."""
    return [((t, own[run.start : run.stop]), run) for t, own in paragraphs for run in pieces(own)]


def pieces(sentences: Sequence[str]) -> Iterator[range]:
    """Runs of sentences that cover all those with words. Neighbouring runs share a sentence."""
    sizes = [len(_WORD.findall(sentence)) for sentence in sentences]
    start = total = 0
    for index, size in enumerate(sizes):
        if total and size and total + size > _MOST_WORDS:
            yield range(start, index)
            start = index - 1 if index - start > 1 and sizes[index - 1] < _MOST_WORDS / 3 else index
            total = sum(sizes[start:index])
        total += size
    if total:
        yield range(start, len(sizes))
