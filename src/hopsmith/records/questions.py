"""Questions: a candidate on its way to the checks, and the record that is written out."""

import json
from dataclasses import asdict, dataclass, field
from typing import Any

from hopsmith.records.chains import Chain, Reasoning
from hopsmith.records.documents import Sentence

type Titled = tuple[str, tuple[str, ...]]  # a paragraph as HotpotQA has it: a title, and sentences
SINGLE = "single"


@dataclass(frozen=True, slots=True)
class Hop:
    """One single-hop step of a question."""

    question: str
    answer: str


@dataclass(frozen=True, slots=True)
class Candidate:
    """A chain put into words, and not yet checked.

    `phrases` holds what the generator wrote for each step, with the step's known entity masked.
    `confidence` is the critic's chance that it is good. A comparison, which is computed, has none.
    """

    chain: Chain
    question: str
    answer: str
    hops: tuple[Hop, ...]
    phrases: tuple[str, ...]
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A supporting sentence. `text` is ``document.text[start:end]``.

    `page` is where it starts, and `chunk_id` the user's own id for the chunk that holds it.
    """

    source: str
    text: str
    start: int
    end: int
    page: int | str | None = None
    chunk_id: str | None = None

    @classmethod
    def from_sentence(cls, sentence: Sentence) -> Evidence:
        """The evidence that cites `sentence`."""
        place = (sentence.passage.page_at(sentence.start), sentence.passage.chunk_id)
        return cls(sentence.source, sentence.text, sentence.start, sentence.end, *place)

    def to_dict(self) -> dict[str, Any]:
        """The evidence as it is stored, with no key for a page or an id that it lacks."""
        return {name: value for name, value in asdict(self).items() if value is not None}


@dataclass(frozen=True, slots=True)
class Checks:
    """The verdict on a question. `results` has each check that ran, and `reason` a failure."""

    verified: bool | None
    results: dict[str, bool]
    reason: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The verdict as it is stored."""
        return {"verified": self.verified, **self.results, "reason": self.reason}


@dataclass(frozen=True, slots=True)
class Example:
    """A question in HotpotQA's shape. `context` pairs each title with its sentences.

    `type` is "single" for a SQuAD question, which may have `other_answers` that are right too.
    """

    id: str
    question: str
    answer: str
    type: str
    supporting_facts: tuple[tuple[str, int], ...]
    context: tuple[Titled, ...]
    other_answers: tuple[str, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class Record(Example):
    """A generated question: a HotpotQA example with its reasoning, evidence and checks."""

    reasoning: Reasoning
    bridges: tuple[str, ...]
    hops: tuple[Hop, ...]
    evidence: tuple[Evidence, ...]
    checks: Checks
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The record as it is stored."""
        fields = asdict(self)
        del fields["other_answers"]
        return {
            "_id": fields.pop("id"),
            **fields,
            "evidence": [item.to_dict() for item in self.evidence],
            "checks": self.checks.to_dict(),
        }

    def to_json(self) -> str:
        """The record as one line of JSON."""
        return json.dumps(self.to_dict(), ensure_ascii=False)
