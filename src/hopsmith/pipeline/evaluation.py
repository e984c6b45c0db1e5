"""Scoring predictions against a data set."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

from hopsmith.corpus.datasets import Examples, as_examples, read_rows
from hopsmith.metrics.answers import Match, answer_match, support_match
from hopsmith.metrics.intervals import Score
from hopsmith.records import SINGLE, Example, HopsmithError

type Predictions = str | PathLike[str] | Mapping[str, Any]
_SHAPES = 'Expected {"answer": {id: text}, "sp": {id: [[title, index]]}}, or {id: text}.'


@dataclass(frozen=True, slots=True)
class Evaluation:
    """The scores by name, over all `questions`. Each of the `missing` predictions scores 0.

    `signatures` says how each score was computed, where there is more than one way.
    """

    scores: dict[str, Score]
    questions: int
    missing: int
    signatures: dict[str, str] = field(default_factory=dict)


def evaluate_answers(data: Examples, predictions: Predictions) -> Evaluation:
    """Exact match and F1 of the answers and, where the data marks it, of support and of both.

    `predictions` is what `predict_answers` gives, or a file of that, or SQuAD's ``{id: text}``.
    """
    examples = as_examples(data)
    answers, supports = _parts(predictions)
    if not any(example.answer for example in examples):
        raise HopsmithError("The questions have no answers to score against.")
    missing = _missing(examples, answers)
    matches = {
        "answer": [answer_match(answers[e.id], e) if e.id in answers else Match() for e in examples]
    }
    if any(example.type != SINGLE and example.supporting_facts for example in examples):
        matches["support"] = [
            support_match(supports[e.id], e) if e.id in supports else Match() for e in examples
        ]
        matches["joint"] = list(
            map(Match.joint, matches["answer"], matches["support"], strict=True)
        )
    scores = {}
    for name, own in matches.items():
        scores[f"{name}_em"] = Score.of([match.exact for match in own])
        scores[f"{name}_f1"] = Score.of([match.f1 for match in own])
    return Evaluation(scores, len(examples), missing)


def evaluate_questions(
    data: Examples, predictions: Predictions, *, against: Predictions | None = None
) -> Evaluation:
    """BLEU-4, METEOR, ROUGE-L, Q-BLEU4 and Distinct-2. METEOR is left out without Java.

    `predictions` is ``{id: question}``, or a file of that. Given other predictions to score them
    `against`, each score is the gain over those, with a paired interval.
    """
    from hopsmith.metrics.questions import Metric, question_metrics

    examples = as_examples(data)
    if blank := next((example for example in examples if not example.question.strip()), None):
        raise HopsmithError(f"Record {blank.id!r} has no gold question to score against.")

    def measure(given: Predictions) -> tuple[dict[str, Metric], int]:
        written, golds = _parts(given)[0], [example.question for example in examples]
        missing = _missing(examples, written)
        return question_metrics([written.get(e.id, "") for e in examples], golds), missing

    metrics, missing = measure(predictions)
    others, lacking = ({}, missing) if against is None else measure(against)
    if lacking != missing:
        raise HopsmithError(
            f"One set lacks {missing} predictions and the other {lacking}. Compare whole sets."
        )
    scores = {
        name: Score.resampled(own.of, len(examples), *([others[name].of] if others else ()))
        for name, own in metrics.items()
    }
    signatures = {name: metric.signature for name, metric in metrics.items()}
    return Evaluation(scores, len(examples), missing, signatures)


def _missing(examples: list[Example], predicted: Mapping[str, str]) -> int:
    missing = sum(example.id not in predicted for example in examples)
    if missing == len(examples):
        raise HopsmithError("No prediction has the id of any of these questions.")
    return missing


def _parts(predictions: Any) -> tuple[Mapping[str, str], dict[str, list[tuple[str, int]]]]:
    name = predictions if isinstance(predictions, str | PathLike) else "The predictions"
    try:
        (whole,) = read_rows(predictions) if name is predictions else [predictions]
        official = isinstance(whole.get("answer"), Mapping)
        answers, facts = (whole["answer"], whole.get("sp", {})) if official else (whole, {})
        "".join(answers.values()).encode()  # each must be a string, and whole characters
        return answers, {key: [(str(t), int(i)) for t, i in own] for key, own in facts.items()}
    except (AttributeError, TypeError, ValueError) as error:
        raise HopsmithError(f"{name}: not in a known shape. {_SHAPES}") from error
