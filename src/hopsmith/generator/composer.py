"""From chains to candidate questions, asking the model for as little as possible."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Protocol

from hopsmith.chains.graph import EntityGraph
from hopsmith.generator.choices import close, in_full
from hopsmith.generator.critic import LEAST_CONFIDENCE, Critic
from hopsmith.generator.joining import join, tasks
from hopsmith.generator.prompts import KNOWN, Brief, Phrase, Task, split_quiz
from hopsmith.records import Candidate, Chain, Reasoning, Step
from hopsmith.text.names import contains

_REFUSED = "", 0.0
_DOUBT = 3.0  # its weight against the rest of a score, which favours hops that are far apart


class Writer(Protocol):
    """Anything that can word steps."""

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """One phrase for each request, or None where it refuses."""


class Composer:
    """Words each step once, however many chains share it."""

    def __init__(self, writer: Writer, critic: Critic, graph: EntityGraph) -> None:
        self._graph = graph
        self._closed: dict[Step, Step] = {}  # each open step, with the answer that it was given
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
                self._worded[key] = self._judge(*key, phrase) if phrase else _REFUSED
        return [self._join(chain) if self.allows(chain) else None for chain in chains]

    def allows(self, chain: Chain) -> bool:
        """False once the steps that are worded rule out a good question."""
        worded = [(key[1], *self._worded[key]) for key in tasks(chain) if key in self._worded]
        usable = all(_is_usable(text, task, chain.reasoning) for task, text, _ in worded)
        return usable and math.prod(chance for *_, chance in worded) >= LEAST_CONFIDENCE

    def _judge(self, step: Step, task: Task, phrase: Phrase) -> tuple[str, float]:
        mentions = self._graph.mentions[step.sentence]
        if task is Task.QUIZ:
            answer, question = split_quiz(phrase.text)
            if (closed := close(step, answer, mentions)) is None:
                return _REFUSED
            self._closed[step], step = closed, closed
            phrase = replace(phrase, text=question)
        text = in_full(phrase.text, step, mentions) if step.open else phrase.text
        return text, self._critic.of_step(step, task, phrase)

    def _join(self, chain: Chain) -> Candidate:
        *clues, last = chain.steps
        chain = replace(chain, steps=(*clues, self._closed.get(last, last)))
        worded = [self._worded[key] for key in tasks(chain)]
        phrases, confidence = [text for text, _ in worded], math.prod(c for _, c in worded)
        if chain.reasoning is Reasoning.SEQUENCE:
            chain = replace(chain, house=self._house(chain, phrases))
            confidence *= self._critic.of_join(chain, phrases, self._graph.houses)
        return replace(join(chain, phrases), confidence=round(confidence, 2) if worded else None)

    def _house(self, chain: Chain, phrases: list[str]) -> str:
        """Whose handbook the answer is from, unless the chain has that or another house's name."""
        ends = (end.text for step in chain.steps for end in (step.known, step.target))
        said, houses = " ".join((*phrases, *ends)), self._graph.houses
        is_named = any(contains(said, house) for house in set(houses.values()))
        return "" if is_named else houses.get(chain.steps[-1].sentence.source, "")


def _is_usable(text: str, task: Task, reasoning: Reasoning) -> bool:
    if text.count(KNOWN) != (task is not Task.DEFINE):
        return False
    if task in (Task.ASK, Task.QUIZ):
        return text.endswith("?")
    return text.startswith(("a ", "an ") if reasoning is Reasoning.INTERSECTION else "the ")
