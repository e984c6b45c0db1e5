"""What the model reads: one step's sentence, with both of its ends masked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from hopsmith.records import Entity, Kind, Step
from hopsmith.text.view import ASIDE

KNOWN = "[X]"
TARGET = "[A]"
REFUSAL = "none"
_POSSESSIVES = frozenset(("his", "its", "their"))


class Task(StrEnum):
    """The two ways to word a step."""

    ASK = "ask"  # as a question: "When was [X] born?"
    DESCRIBE = "describe"  # as a noun phrase for its target: "the director of [X]"


@dataclass(frozen=True, slots=True)
class Phrase:
    """What the model wrote, the probability that it gave each token, and that it gave refusing."""

    text: str
    chances: Sequence[float] = (1.0,)
    refusal: float = 0.0


@dataclass(frozen=True, slots=True)
class Brief:
    """A step, as far as the model needs it. The spans are offsets into `sentence`."""

    sentence: str
    known: tuple[int, int]
    known_type: str
    relation: str
    target: tuple[int, int]
    target_type: str
    target_name: str = ""  # where the sentence has only a pronoun or a short form

    @classmethod
    def of(cls, step: Step) -> Self:
        """The brief for `step`."""
        base = step.sentence.start
        return cls(
            step.sentence.text,
            (step.known.start - base, step.known.end - base),
            _type(step.known.entity),
            step.relation,
            (step.target.start - base, step.target.end - base),
            _type(step.target.entity),
            step.target.antecedent.text if step.target.antecedent else "",
        )

    def masked(self) -> str:
        """The sentence with both ends masked, and without brackets that hold neither."""
        edits = [(*self.known, KNOWN), (*self.target, TARGET)]
        for aside in ASIDE.finditer(self.sentence):
            if all(end <= aside.start() or aside.end() <= start for start, end, _ in edits):
                edits.append((*aside.span(), ""))
        text = self.sentence
        for start, end, mask in sorted(edits, reverse=True):
            possessive = text[start:end].lower() in _POSSESSIVES
            text = text[:start] + mask + "'s" * possessive + text[end:]
        text = re.sub(r"[\"“'‘](\[[XA]\])([.,]?)[\"”'’](?!s\b)", r"\1\2", text)
        return re.sub(r" (?=[,.;])", "", " ".join(text.split()))

    def prompt(self) -> str:
        """The model's input. The target's words come apart, to say what sort of thing is wanted."""
        target = self.target_name or self.sentence[slice(*self.target)]
        return (
            f"{self.target_type} {TARGET} = {target}; {self.known_type} {KNOWN}; "
            f"{self.relation}: {self.masked()}"
        )


def _type(entity: Entity) -> str:
    return entity.category if entity.category and entity.kind is not Kind.PERSON else entity.kind
