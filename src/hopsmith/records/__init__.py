"""The small frozen types that the stages pass to each other."""

from hopsmith.records.answers import Answer, Attention
from hopsmith.records.chains import Chain, Contrast, Reasoning, Step
from hopsmith.records.documents import Document, Passage, Sentence, Skipped
from hopsmith.records.errors import HopsmithError, NoQuestionsError
from hopsmith.records.facts import Analysis, Argument, Entity, Fact, Kind, Link, Mention
from hopsmith.records.progress import Observer
from hopsmith.records.questions import (
    SINGLE,
    Candidate,
    Checks,
    Evidence,
    Example,
    Hop,
    Record,
    Titled,
)

__all__ = [
    "SINGLE",
    "Analysis",
    "Answer",
    "Argument",
    "Attention",
    "Candidate",
    "Chain",
    "Checks",
    "Contrast",
    "Document",
    "Entity",
    "Evidence",
    "Example",
    "Fact",
    "Hop",
    "HopsmithError",
    "Kind",
    "Link",
    "Mention",
    "NoQuestionsError",
    "Observer",
    "Passage",
    "Reasoning",
    "Record",
    "Sentence",
    "Skipped",
    "Step",
    "Titled",
]
