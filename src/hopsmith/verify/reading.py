"""Checks that put questions to the reader.

Each check lists its probes, so that the probes of many candidates can be read in one batch.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.narrowing import as_stated
from hopsmith.corpus.retrieval import PassageIndex
from hopsmith.reader.decoding import Query, Reading
from hopsmith.records import (
    Candidate,
    Kind,
    Link,
    Mention,
    Passage,
    Reasoning,
    Sentence,
    Step,
    Titled,
)
from hopsmith.text.names import contains
from hopsmith.verify.agreement import agrees

_SURE = 2.0  # the margin at which the reader counts as having found an answer
_RIVALS, _RETRIEVED = 3, 30  # passages to read, and to look through for them
_AROUND = 3  # sentences on each side of a step's own


@dataclass(frozen=True, slots=True)
class Probe:
    """A query, and a function that says what its reading shows to be wrong, if anything."""

    query: Query
    fault: Callable[[Reading], str | None]


class Probes:
    """Makes the probes of each reading check, for one corpus."""

    def __init__(self, graph: EntityGraph) -> None:
        self._graph = graph
        self._index = PassageIndex(list(graph.sentences))

    def hops_read_back(self, candidate: Candidate) -> Iterator[Probe]:
        """Each single-hop question must yield its own answer from its own passage.

        A hop from a month is asked the other way, as the reader finds nobody by a date in brackets.
        """
        for step, hop in zip(candidate.chain.steps, candidate.hops, strict=True):
            if step.known.entity.kind is Kind.DATE:
                yield self._hop_probe(*as_stated(step, hop.answer), step.known.text)
            else:
                yield self._hop_probe(step, hop.question, hop.answer)

    def reads_back(self, candidate: Candidate) -> Iterator[Probe]:
        """The whole question must yield its answer from the evidence.

        The reader may stop at the bridge, so that is closed to it. Comparisons and intersections
        are not put to it: their answers are computed from hops that have read back.
        """

        def fault(reading: Reading) -> str | None:
            wrong = not agrees(reading.answer, candidate.answer)
            return f"it reads back as {reading.answer!r}" if wrong else None

        chain = candidate.chain
        if chain.reasoning is Reasoning.SEQUENCE:
            ends = (*chain.bridges, *(step.known for step in chain.steps))
            names = sorted({end.naming.text for end in ends}, key=lambda name: (-len(name), name))
            yield Probe(Query(candidate.question, _titled(chain.evidence), tuple(names)), fault)

    def one_passage_answers(self, candidate: Candidate) -> Iterator[Probe]:
        """No other passage of the corpus may lead from the start to the answer by itself."""

        def fault(passage: Passage, reading: Reading) -> str | None:
            alone = reading.margin > 0 and agrees(reading.answer, candidate.answer)
            return f"one passage of {passage.source} answers it alone" if alone else None

        chain = candidate.chain
        ends = [*chain.starts, chain.answer]
        for passage in self._rivals(candidate.question, ends, chain.steps):
            query = Query(candidate.question, _titled(self._graph.sentences[passage]))
            yield Probe(query, partial(fault, passage))

    def rival_answers(self, candidate: Candidate) -> Iterator[Probe]:
        """No other passage may give a hop another answer, as that would change the whole answer."""
        for step, hop in zip(candidate.chain.steps, candidate.hops, strict=True):
            for passage in () if step.listed else self._rivals(hop.question, [step.known], [step]):
                sentences = self._about(step.known, passage)
                if others := self._alternatives(step, sentences):
                    fault = partial(_rival_fault, passage, others)
                    yield Probe(Query(hop.question, _titled(sentences)), fault)

    def _about(self, end: Mention, passage: Passage) -> list[Sentence]:
        """The sentences that speak of `end`, each with the next, which may go on with a pronoun."""
        sentences = self._graph.sentences[passage]
        if contains(passage.title, end.entity.name):
            return sentences
        speak = [self._graph.occurs(end, [sentence]) for sentence in sentences]
        return [s for n, s in enumerate(sentences) if any(speak[max(n - 1, 0) : n + 1])]

    def _alternatives(self, step: Step, sentences: Iterable[Sentence]) -> list[str]:
        """What `sentences` name that could be another answer to `step`."""
        wanted, names = step.target.entity, []
        for sentence in sentences:
            for mention in self._graph.mentions[sentence]:
                other = mention.entity
                alike = other.kind is wanted.kind or (other.kind.is_named and wanted.kind.is_named)
                same = other in (wanted, step.known.entity) or agrees(other.name, wanted.name)
                if alike and not same and mention.link in (Link.NAME, Link.ALIAS):
                    names.append(mention.text)
        return names

    def _hop_probe(self, step: Step, question: str, answer: str) -> Probe:
        listed = [mention.text for mention in self._graph.siblings(step)] if step.listed else []

        def fault(reading: Reading) -> str | None:
            if reading.margin <= 0:
                return f"the evidence does not clearly answer {question!r}"
            right = any(agrees(reading.answer, name) for name in (answer, step.target.text))
            if right or any(contains(reading.answer, name) for name in listed):
                return None
            return f"{question!r} reads back as {reading.answer!r}"

        index, passage = step.sentence.index, self._graph.sentences[step.sentence.passage]
        near = passage[max(index - _AROUND, 0) : index + _AROUND + 1]
        sentences = sorted({*step.evidence, *near}, key=lambda sentence: sentence.start)
        return Probe(Query(question, _titled(sentences)), fault)

    def _rivals(self, query: str, ends: Iterable[Mention], steps: Iterable[Step]) -> list[Passage]:
        """The best passages for `query`, beside those of `steps`, that speak of all of `ends`."""
        own, needed = {step.sentence.passage for step in steps}, list(ends)
        return [
            passage
            for passage in self._index.search(query, _RETRIEVED)
            if passage not in own
            and all(self._graph.occurs(end, self._graph.sentences[passage]) for end in needed)
        ][:_RIVALS]


def _rival_fault(passage: Passage, others: list[str], reading: Reading) -> str | None:
    rival = reading.margin > _SURE and any(contains(reading.answer, name) for name in others)
    return f"{passage.source} gives the rival answer {reading.answer!r}" if rival else None


def _titled(sentences: Iterable[Sentence]) -> tuple[Titled, ...]:
    runs = groupby(sentences, lambda sentence: sentence.passage)
    return tuple((passage.title, tuple(s.text for s in own)) for passage, own in runs)
