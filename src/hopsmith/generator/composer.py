"""From chains to candidate questions, asking the model for as little as possible."""

from collections.abc import Sequence
from typing import Protocol

from hopsmith.generator.joining import join, tasks
from hopsmith.generator.prompts import KNOWN, Brief, Phrase, Task
from hopsmith.records import Candidate, Chain, Reasoning, Step

_LEAST_FLUENT = 0.25  # only after a name: a key term has many right wordings, so none is likely


class Writer(Protocol):
    """Anything that can word steps."""

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """One phrase for each request, or None where it refuses."""


class Composer:
    """Words each step once, however many chains share it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._phrases: dict[tuple[Step, Task], Phrase | None] = {}

    def compose(self, chains: Sequence[Chain]) -> list[Candidate | None]:
        """A candidate for each chain, or None where the model would not word one of its steps."""
        for position in range(max((len(chain.steps) for chain in chains), default=0)):
            pending = (
                tasks(chain)[position : position + 1] for chain in chains if self.allows(chain)
            )
            new = list(dict.fromkeys(t for task in pending for t in task if t not in self._phrases))
            written = self._writer.write([(Brief.of(step), task) for step, task in new])
            self._phrases.update(zip(new, written, strict=True))
        return [self._join(chain) if self.allows(chain) else None for chain in chains]

    def allows(self, chain: Chain) -> bool:
        """False once the model has failed one of the chain's steps."""
        return all(
            _is_usable(self._phrases[step, task], step, task, chain.reasoning)
            for step, task in tasks(chain)
            if (step, task) in self._phrases
        )

    def _join(self, chain: Chain) -> Candidate:
        return join(chain, [p.text for task in tasks(chain) if (p := self._phrases[task])])


def _is_usable(phrase: Phrase | None, step: Step, task: Task, reasoning: Reasoning) -> bool:
    if phrase is None or phrase.text.count(KNOWN) != 1:
        return False
    if phrase.weakest < _LEAST_FLUENT and step.known.entity.kind.is_named:
        return False
    if task is Task.ASK:
        return phrase.text.endswith("?")
    if reasoning is Reasoning.INTERSECTION:
        return phrase.text.startswith(("a ", "an "))
    return phrase.text.startswith("the ")
