"""Training the pattern model."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor

from hopsmith.corpus.questions import read_questions
from hopsmith.patterns.hsmm import Observed
from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import phrase
from hopsmith.records import HopsmithError, Observer
from hopsmith.text.parsing import load_pipeline
from hopsmith.training.loop import check_new, fit
from hopsmith.training.settings import PatternSettings

_LONGEST = 60  # words
_SURVEYED = 10_000  # questions


def train_patterns(
    output: str | Path,
    *,
    questions: Iterable[str | Path],
    settings: PatternSettings | None = None,
    pipeline: str | Path | None = None,
    observer: Observer | None = None,
) -> int:
    """Train a pattern model into the folder `output`, and return the number of questions it had.

    `questions` are files of them, which need no answers. Each distinct question of up to 60 words
    counts once. The same call resumes a run that was cut short.
    """
    settings, observer = settings or PatternSettings(), observer or Observer()
    check_new(Path(output))
    given = dict.fromkeys(text for path in questions for text in read_questions(path))
    texts = [text for text in given if len(text.split()) <= _LONGEST]
    if not texts:
        raise HopsmithError(f"Nothing to train on. Give questions of up to {_LONGEST} words.")
    phrased = []
    for question in phrase(texts, load_pipeline(pipeline)):
        phrased.append(question)
        observer.advance("Parsing", len(phrased), len(texts))
    counts = Counter(term for question in phrased for term in question.terms)
    vocabulary = [term for term, _ in counts.most_common(settings.vocabulary)]
    torch.manual_seed(settings.seed)
    patterns = Patterns(vocabulary, settings.states, settings.width)

    def finish(folder: Path) -> None:
        patterns.take_survey(Random(settings.seed).sample(phrased, min(_SURVEYED, len(phrased))))
        patterns.save(folder)

    fit(
        patterns.network,
        list(map(patterns.observe, phrased)),
        settings,
        loss=_loss,
        length=len,
        folder=Path(output),
        finish=finish,
        observer=observer,
    )
    return len(phrased)


def _loss(network: Any, batch: list[Observed], _: torch.device) -> Tensor:
    likelihoods: Tensor = network(batch)
    return -likelihoods.sum() / sum(map(len, batch))
