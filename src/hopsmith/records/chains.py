"""Reasoning chains: the plan of a question, before it has any words."""

from dataclasses import dataclass
from enum import StrEnum

from hopsmith.records.documents import Sentence
from hopsmith.records.facts import Mention


class Reasoning(StrEnum):
    """The three kinds of chain in Yu et al., section 2.3.2."""

    SEQUENCE = "sequence"
    INTERSECTION = "intersection"
    COMPARISON = "comparison"


@dataclass(frozen=True, slots=True)
class Step:
    """A fact read in one direction: from what the asker knows to what they want."""

    known: Mention
    relation: str
    target: Mention
    backward: bool = False  # from the fact's object to its subject
    listed: bool = False  # the target is one of several
    distance: int = 0
    transitive: bool = False

    @property
    def sentence(self) -> Sentence:
        """The sentence that states the fact."""
        return self.target.sentence

    @property
    def evidence(self) -> tuple[Sentence, ...]:
        """That sentence, after those that say who its pronouns and aliases are."""
        named = {self.known.naming.sentence, self.target.naming.sentence, self.sentence}
        return tuple(sorted(named, key=lambda sentence: sentence.start))


@dataclass(frozen=True, slots=True)
class Contrast:
    """How a comparison is put: the wording, and the option that the values make right.

    `question` has the fields {0} and {1} for the options, and `step_question` has {0}.
    """

    question: str
    step_question: str
    winner: int


@dataclass(frozen=True, slots=True)
class Chain:
    """The steps of one question, in hop order.

    In a sequence each step's target is the next one's known. In an intersection the steps share
    their target. In a comparison each step gives the value of one option.
    """

    reasoning: Reasoning
    steps: tuple[Step, ...]
    score: float = 0.0
    contrast: Contrast | None = None

    @property
    def starts(self) -> tuple[Mention, ...]:
        """The entities that the question names."""
        named = self.steps[:1] if self.reasoning is Reasoning.SEQUENCE else self.steps
        return tuple(step.known for step in named)

    @property
    def bridges(self) -> tuple[Mention, ...]:
        """The hidden entities that join the hops."""
        hidden = self.steps[:-1] if self.reasoning is Reasoning.SEQUENCE else ()
        return tuple(step.target for step in hidden)

    @property
    def answer(self) -> Mention:
        """The entity or value that the question asks for."""
        if self.contrast:
            return self.starts[self.contrast.winner]
        return self.steps[-1].target

    @property
    def evidence(self) -> tuple[Sentence, ...]:
        """Every supporting sentence once, in hop order."""
        return tuple(dict.fromkeys(s for step in self.steps for s in step.evidence))

    @property
    def sources(self) -> tuple[str, ...]:
        """The documents that the steps come from, each once."""
        return tuple(dict.fromkeys(step.sentence.source for step in self.steps))
