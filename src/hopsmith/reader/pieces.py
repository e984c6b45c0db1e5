"""Cutting very long paragraphs into pieces that can be selected one by one."""

from collections.abc import Iterator, Sequence

_MOST_WORDS = 300


def pieces(sentences: Sequence[str]) -> Iterator[range]:
    """Runs of sentences that cover all those with words. Neighbouring runs share a sentence."""
    sizes = [len(sentence.split()) for sentence in sentences]
    start = total = 0
    for index, size in enumerate(sizes):
        if total and size and total + size > _MOST_WORDS:
            yield range(start, index)
            start = index - 1 if index - start > 1 and sizes[index - 1] < _MOST_WORDS / 3 else index
            total = sum(sizes[start:index])
        total += size
    if total:
        yield range(start, len(sizes))
