"""Training the paragraph selector."""

from collections.abc import Iterable
from pathlib import Path

import torch

from hopsmith.corpus.datasets import read_examples
from hopsmith.reader.selector import Selector
from hopsmith.records import HopsmithError, Observer
from hopsmith.runtime.weights import pinned
from hopsmith.training.loop import check_new, fit
from hopsmith.training.reading_lessons import Material
from hopsmith.training.settings import SelectorSettings


def train_selector(
    output: str | Path,
    *,
    examples: Iterable[str | Path],
    settings: SelectorSettings | None = None,
    start_from: str | Path | None = None,
    observer: Observer | None = None,
) -> int:
    """Train a selector into the folder `output`, and return the number of questions that it had.

    `examples` are files of labelled questions with distractor paragraphs. `start_from` is a
    selector's folder, or "shipped", to train further. The same call resumes a stopped run.
    """
    settings = settings or SelectorSettings()
    check_new(Path(output))
    material = Material((e for path in examples for e in read_examples(path)), settings.seed)
    lessons = list(material.for_selector(settings.distractors))
    if not lessons:
        raise HopsmithError("Nothing to train on: no question has both gold and other paragraphs.")
    torch.manual_seed(settings.seed)
    selector = (
        Selector.load(start_from)
        if start_from
        else Selector(pinned(settings.base), rank=settings.rank, layers=settings.layers)
    )
    fit(
        selector,
        lessons,
        settings,
        loss=lambda network, batch, _: -network(batch).mean(),
        length=lambda _: 0,  # the selector sorts a batch's paragraphs itself
        folder=Path(output),
        finish=selector.save,
        observer=observer or Observer(),
    )
    return len(lessons)
