"""Training a questioner."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import torch

from hopsmith.corpus.datasets import read_examples
from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import WORD, phrase
from hopsmith.pipeline.questioning import contents_of
from hopsmith.questioner.model import Questioner
from hopsmith.questioner.writer import LONGEST_QUESTION, Ask
from hopsmith.reader.answerer import Answerer
from hopsmith.records import Example, HopsmithError, Observer
from hopsmith.runtime.weights import pinned
from hopsmith.text.parsing import load_pipeline
from hopsmith.training.loop import check_new, fit
from hopsmith.training.reinforcement import MixedLoss, QuestionLesson, Reward
from hopsmith.training.settings import QuestionerSettings

_LONGEST_CONTENT = 1100  # characters; one longer lesson can double the memory that a run needs
_WORDS, _LEAST_USES = 2000, 3  # a rarer word must be copied


def train_questioner(
    output: str | Path,
    *,
    examples: Iterable[str | Path],
    settings: QuestionerSettings | None = None,
    start_from: str | Path | None = None,
    pipeline: str | Path | None = None,
    observer: Observer | None = None,
) -> int:
    """Train a questioner into the folder `output`, and return the number of lessons that it had.

    `examples` are files of labelled questions. `start_from` is a questioner's folder, or "shipped",
    to train further; its design and its pattern model are kept. The same call resumes a run that
    was cut short. A question of 48 words, or with evidence of over 1,100 characters, is left out.
    """
    settings, observer = settings or QuestionerSettings(), observer or Observer()
    if settings.gamma and not start_from:
        raise HopsmithError("Reinforcement needs a trained model. Give one with --start-from.")
    check_new(Path(output))
    given = (example for path in examples for example in read_examples(path))
    gold = [e for e in given if e.answer and 0 < len(WORD.findall(e.question)) < LONGEST_QUESTION]
    torch.manual_seed(settings.seed)
    questioner = Questioner.load(start_from) if start_from else _untrained(settings, gold)
    nlp = load_pipeline(pipeline)
    pairs = zip(contents_of(gold, nlp, observer), gold, strict=True)
    lessons = [QuestionLesson(Ask(c), e) for c, e in pairs if 0 < len(c) <= _LONGEST_CONTENT]
    if not lessons:
        raise HopsmithError("Nothing to train on: no question has an answer and short evidence.")
    if questioner.patterns:
        phrased = list(phrase((lesson.example.question for lesson in lessons), nlp))
        templates, random = questioner.patterns.templates(phrased), Random(settings.seed)
        asks = list(map(Ask, (lesson.ask.content for lesson in lessons), templates, strict=True))
        questioner.fill_pool(asks)
        lessons = [
            replace(lesson, ask=ask) if random.random() < settings.patterned else lesson
            for lesson, ask in zip(lessons, asks, strict=True)
        ]
    sample = partial(questioner.network.write, beams=None)
    fit(
        questioner.network,
        lessons,
        settings,
        loss=MixedLoss(sample, _rewards(settings), settings.gamma, settings.samples),
        length=len,
        folder=Path(output),
        finish=questioner.save,
        observer=observer,
    )
    return len(lessons)


def _untrained(settings: QuestionerSettings, gold: Sequence[Example]) -> Questioner:
    uses = Counter(word for example in gold for word in WORD.findall(example.question))
    vocabulary = [word for word, count in uses.most_common(_WORDS) if count >= _LEAST_USES]
    patterns = None if settings.patterns == "none" else Patterns.load(settings.patterns)
    return Questioner(settings, patterns, vocabulary)


def _rewards(settings: QuestionerSettings) -> dict[Reward, float]:
    """Each reward's weight. Models are loaded only for those that count."""
    if not settings.gamma:
        return {}
    from hopsmith.training import rewards

    weighted: dict[Reward, float] = {rewards.answerability: settings.answerability}
    if settings.fluency:
        weighted[rewards.Fluency(pinned(settings.language_model))] = settings.fluency
    if settings.semantics:
        weighted[rewards.Semantics(pinned(settings.word_vectors))] = settings.semantics
    if settings.checks:
        weighted[rewards.Checked(Answerer.load())] = settings.checks
    return weighted
