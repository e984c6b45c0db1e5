"""Writing a question for each answer of a data set."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from spacy.language import Language

from hopsmith.corpus.datasets import Examples, as_examples
from hopsmith.questioner.content import Content, extract
from hopsmith.questioner.design import Draw
from hopsmith.questioner.model import Questioner
from hopsmith.records import Example, HopsmithError, Observer
from hopsmith.runtime.workers import Workers
from hopsmith.text.parsing import load_pipeline, parse_cache

_BATCH = 64  # records


def contents_of(
    examples: Sequence[Example], nlp: Language, observer: Observer
) -> Iterator[Content]:
    """What each example's question should be about."""
    cache = parse_cache(nlp)
    for done, example in enumerate(examples, 1):
        yield extract(example, nlp, cache)
        observer.advance("Finding chains", done, len(examples))


def predict_questions(
    data: Examples,
    *,
    questioner: str | Path | None = None,
    pattern: Draw | str | None = None,
    seed: int = 0,
    pipeline: str | Path | None = None,
    ray: str | None = None,
    observer: Observer | None = None,
) -> dict[str, str]:
    """A question for each record, by its id. These questions are not checked.

    It is empty for a record with no answer or no context.

    Only each record's id, answer, supporting facts and context are read. `questioner` is a folder
    from `train_questioner`. `pattern` says where each question's pattern comes from, in place of
    that model's own setting, and `seed` which is drawn. `ray` is as in `generate`.
    """
    examples, observer = as_examples(data, unasked=True), observer or Observer()
    askable = [
        e for e in examples if e.answer.strip() and any("".join(s).strip() for _, s in e.context)
    ]
    if not askable:
        raise HopsmithError("No record has both an answer to ask for and a context.")
    workers = Workers(_load, questioner, ray=ray)
    job = partial(Questioner.write, draw=pattern, seed=seed)
    list(workers.map(job, [[]]))  # a bad folder or pattern is reported before the slow part
    contents = list(contents_of(askable, load_pipeline(pipeline), observer))
    order = sorted(range(len(askable)), key=lambda index: len(contents[index]))
    written: dict[int, str] = {}
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    units = [[contents[index] for index in batch] for batch in batches]
    for batch, questions in zip(batches, workers.map(job, units), strict=True):
        written.update(zip(batch, questions, strict=True))
        observer.advance("Writing", len(written), len(askable))
    found = {askable[index].id: question for index, question in written.items()}
    return {example.id: found.get(example.id, "") for example in examples}


def _load(folder: str | Path | None) -> Questioner:
    return Questioner.load(folder).frozen()
