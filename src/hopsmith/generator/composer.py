"""From chains to candidate questions, asking the model for as little as possible."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Protocol

from hopsmith.generator.critic import LEAST_CONFIDENCE, Critic
from hopsmith.generator.joining import join, tasks
from hopsmith.generator.prompts import KNOWN, Brief, Phrase, Task
from hopsmith.records import Candidate, Chain, Reasoning, Step

_DOUBT = 3.0  # its weight against the rest of a score, which favours hops that are far apart


class Writer(Protocol):
    """Anything that can word steps."""

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """One phrase for each request, or None where it refuses."""


class Composer:
    """Words each step once, however many chains share it."""

    def __init__(self, writer: Writer, critic: Critic) -> None:
        self._writer, self._critic, self._promise = writer, critic, cache(critic.of_fact)
        self._worded: dict[tuple[Step, Task], tuple[str, float]] = {}  # with its chance

    def rank(self, chains: Sequence[Chain]) -> list[Chain]:
        """`chains`, each scored lower the less likely its steps are to be worded well."""
        doubts = (sum(math.log(self._promise(*key)) for key in tasks(chain)) for chain in chains)
        return [replace(c, score=c.score + _DOUBT * d) for c, d in zip(chains, doubts, strict=True)]

    def compose(self, chains: Sequence[Chain]) -> list[Candidate | None]:
        """A candidate for each chain, or None where the model would not word one of its steps.

        The step that is likeliest to fail is worded first, to spare the others.
        """
        for position in range(max((len(chain.steps) for chain in chains), default=0)):
            pending = (
                sorted(tasks(chain), key=lambda key: self._promise(*key))[position : position + 1]
                for chain in filter(self.allows, chains)
            )
            new = list(dict.fromkeys(t for task in pending for t in task if t not in self._worded))
            written = self._writer.write([(Brief.of(step), task) for step, task in new])
            for key, phrase in zip(new, written, strict=True):
                judged = (phrase.text, self._critic.of_step(*key, phrase)) if phrase else ("", 0.0)
                self._worded[key] = judged
        return [self._join(chain) if self.allows(chain) else None for chain in chains]

    def allows(self, chain: Chain) -> bool:
        """False once the steps that are worded rule out a good question."""
        worded = [(key[1], *self._worded[key]) for key in tasks(chain) if key in self._worded]
        usable = all(_is_usable(text, task, chain.reasoning) for task, text, _ in worded)
        return usable and math.prod(chance for *_, chance in worded) >= LEAST_CONFIDENCE

    def _join(self, chain: Chain) -> Candidate:
        worded = [self._worded[key] for key in tasks(chain)]
        phrases, confidence = [text for text, _ in worded], math.prod(c for _, c in worded)
        if chain.reasoning is Reasoning.SEQUENCE:
            confidence *= self._critic.of_join(chain, phrases)
        return replace(join(chain, phrases), confidence=round(confidence, 2) if worded else None)


def _is_usable(text: str, task: Task, reasoning: Reasoning) -> bool:
    if text.count(KNOWN) != 1:
        return False
    if task is Task.ASK:
        return text.endswith("?")
    return text.startswith(("a ", "an ") if reasoning is Reasoning.INTERSECTION else "the ")
