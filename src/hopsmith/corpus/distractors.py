"""Hiding a question's passages among others on the same subject, as HotpotQA does."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from random import Random

import spacy

from hopsmith.corpus.retrieval import PassageIndex
from hopsmith.corpus.titles import free_title
from hopsmith.records import Passage, Record
from hopsmith.text.names import contains, distinctive_words, words

PARAGRAPHS = 10
_CONSIDERED = 200  # passages by BM25, then as many again by chance


class Distractors:
    """Passages to hide a record's own among. None has the answer of any of its hops."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self._passages = list(dict.fromkeys(passages))
        self._index = PassageIndex(self._passages) if passages else None
        self._nlp = spacy.blank("en")
        self._nlp.add_pipe("sentencizer")

    def context(self, record: Record, seed: int) -> list[tuple[str, tuple[str, ...]]]:
        """Up to ten paragraphs, in an order that depends only on the record and the seed."""
        context, random = dict(record.context), Random(f"{seed} {record.id}")
        seen = {"".join(sentences).strip() for sentences in context.values()}
        for passage in self._candidates(record, random):
            if len(context) >= PARAGRAPHS:
                break
            base = passage.title or PurePosixPath(passage.source).stem
            if passage.text.strip() not in seen and not _gives_away(
                f"{base} {passage.text}", record
            ):
                context[free_title(base, context)] = self._sentences(passage)
                seen.add(passage.text.strip())
        return random.sample(list(context.items()), len(context))

    def _candidates(self, record: Record, random: Random) -> Iterator[Passage]:
        if self._index:
            yield from self._index.search(record.question, _CONSIDERED)
        yield from random.sample(self._passages, min(_CONSIDERED, len(self._passages)))

    def _sentences(self, passage: Passage) -> tuple[str, ...]:
        """Each keeps the space before it, as the gold ones do, so that nothing tells them apart."""
        ends = [sentence.end_char for sentence in self._nlp(passage.text).sents]
        return tuple(passage.text[start:end] for start, end in zip([0, *ends], ends, strict=False))


def _gives_away(text: str, record: Record) -> bool:
    """Whether `text` has any telling word of the answer, or the whole answer of some hop."""
    return not distinctive_words(record.answer).isdisjoint(words(text)) or any(
        contains(text, hop.answer) for hop in record.hops
    )
