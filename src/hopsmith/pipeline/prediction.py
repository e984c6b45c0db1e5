"""Answering a data set's questions, each from its own paragraphs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import Examples, as_examples
from hopsmith.reader.answerer import Answerer, Finding
from hopsmith.reader.pieces import in_pieces, is_askable
from hopsmith.records import Example, Observer
from hopsmith.runtime.workers import Workers

type Facts = list[tuple[str, int]]
_BATCH = 32  # questions


def findings(
    workers: Workers[Answerer], examples: Sequence[Example], observer: Observer
) -> Iterator[tuple[Finding, Facts]]:
    """Each example's finding and its supporting facts. Only its question and context are read."""
    batches = [examples[start : start + _BATCH] for start in range(0, len(examples), _BATCH)]
    for number, found in enumerate(workers.map(_find, batches)):
        yield from found
        observer.advance("Answering", number * _BATCH + len(found), len(examples))


def _find(answerer: Answerer, batch: Sequence[Example]) -> list[tuple[Finding, Facts]]:
    parts = [in_pieces(e.context) if is_askable(e.question) else [] for e in batch]
    pools = [(e.question, [p for p, _ in cut]) for e, cut in zip(batch, parts, strict=True)]
    found = []
    for cut, finding in zip(parts, answerer.find(pools), strict=True):
        facts = ((cut[n][0][0], cut[n][1][index]) for n, index in answerer.support(finding))
        found.append((finding, list(dict.fromkeys(facts))))
    return found


def predict_answers(
    data: Examples,
    *,
    reader: str | Path | None = None,
    selector: str | Path | None = None,
    ray: str | None = None,
    observer: Observer | None = None,
) -> dict[str, dict[str, Any]]:
    """The official HotpotQA predictions: ``{"answer": {id: text}, "sp": {id: facts}}``.

    Every question gets the best answer, even where there seems to be none. The answer is empty only
    where there is no text, or the question is blank or over 700 bytes. `data` is a file of
    questions with their paragraphs, or examples. The models are as in `answer`, and `ray` as in
    `generate`.
    """
    examples = as_examples(data)
    workers = Workers(Answerer.load, reader, selector, ray=ray)
    found = findings(workers, examples, observer or Observer())
    predictions: dict[str, dict[str, Any]] = {"answer": {}, "sp": {}}
    for example, (finding, facts) in zip(examples, found, strict=True):
        predictions["answer"][example.id] = finding.reading.answer
        predictions["sp"][example.id] = [list(fact) for fact in facts]
    return predictions
