"""What Hopsmith says to a question about documents."""

from dataclasses import dataclass
from typing import Any

from hopsmith.records.questions import Evidence


@dataclass(frozen=True, slots=True)
class Answer:
    """`answer` is None where the documents do not say, and then `evidence` is empty.

    `confidence` is the chance that the answer is right, and 0 where there is none.
    """

    question: str
    answer: str | None
    confidence: float = 0.0
    evidence: tuple[Evidence, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The answer as ``answer --json`` prints it."""
        return {
            "question": self.question,
            "answer": self.answer,
            "confidence": self.confidence,
            "evidence": [item.to_dict() for item in self.evidence],
        }


@dataclass(frozen=True, slots=True)
class Attention:
    """How much each word of the question attends to each word of what was read.

    Each row of `weights` belongs to a word of `question`, and has a weight for each of `context`.
    Words keep the space before them, and `starts` has the first word of each paragraph.
    """

    question: tuple[str, ...]
    context: tuple[str, ...]
    starts: tuple[int, ...]
    weights: tuple[tuple[float, ...], ...]
