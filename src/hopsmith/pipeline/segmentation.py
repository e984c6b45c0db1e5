"""Showing how a pattern model sees questions."""

from collections.abc import Iterable
from pathlib import Path

from hopsmith.patterns.model import Patterns, Segment, Survey
from hopsmith.patterns.terms import phrase
from hopsmith.records import HopsmithError
from hopsmith.text.parsing import load_pipeline

_LONGEST = 1000  # characters


def segment_questions(
    questions: Iterable[str],
    *,
    patterns: str | Path | None = None,
    pipeline: str | Path | None = None,
) -> list[list[Segment]]:
    """Each question's likeliest segments. `patterns` is a folder from `train_patterns`."""
    texts = [questions] if isinstance(questions, str) else list(questions)
    for text in texts:
        if not 0 < len(text.strip()) <= _LONGEST:
            raise HopsmithError(f"A question must have 1 to {_LONGEST} characters: {text[:60]!r}.")
    spelt = (text.encode(errors="replace").decode() for text in texts)
    return Patterns.load(patterns).segments(list(phrase(spelt, load_pipeline(pipeline))))


def survey_patterns(patterns: str | Path | None = None) -> Survey:
    """The commonest templates and phrases in the questions that a model was trained on."""
    return Patterns.load(patterns).survey
