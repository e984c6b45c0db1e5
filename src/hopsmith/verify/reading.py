"""Checks that put questions to the reader.

Each check lists its probes, so that the probes of many candidates can be read in one batch.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from hopsmith.chains.graph import EntityGraph
from hopsmith.corpus.retrieval import PassageIndex
from hopsmith.reader.extractive import Reading
from hopsmith.records import Candidate, Mention, Passage, Reasoning, Sentence, Step
from hopsmith.text.names import contains, distinctive_words, words

_SURE = 2.0  # the margin at which the reader counts as having found an answer
_RIVALS, _RETRIEVED = 3, 30  # passages to read, and to look through for them
_AROUND = 3  # sentences on each side of a step's own


@dataclass(frozen=True, slots=True)
class Probe:
    """A question on a text. `fault` says what a reading of it shows to be wrong, if anything."""

    question: str
    text: str
    fault: Callable[[Reading], str | None]


def agrees(read: str, answer: str) -> bool:
    """Whether the reader's span names `answer`, give or take a title or a middle name.

    Numbers must match whole, and a span that lists the answer among others does not agree.
    """
    given, wanted = set(words(read)), set(words(answer))
    own = distinctive_words(answer)
    if given and given <= wanted:
        return bool(given & own)
    extra = given - wanted
    if extra & {"and", "or", "not"} or len(extra) > 4:
        return False
    return own <= given or (
        len(own) > 2 and len(own & given) == len(own) - 1 and not any(map(str.isdigit, own - given))
    )


class Probes:
    """Makes the probes of each reading check, for one corpus."""

    def __init__(self, graph: EntityGraph) -> None:
        self._graph = graph
        self._index = PassageIndex(list(graph.sentences))

    def hops_read_back(self, candidate: Candidate) -> Iterator[Probe]:
        """Each single-hop question must yield its own answer from its own passage."""
        for step, hop in zip(candidate.chain.steps, candidate.hops, strict=True):
            yield self._hop_probe(step, hop.question, hop.answer)

    def reads_back(self, candidate: Candidate) -> Iterator[Probe]:
        """The whole question must yield its answer from the evidence.

        The reader cannot compare values or intersect lists. Those answers are computed from hops
        that have read back.
        """

        def fault(reading: Reading) -> str | None:
            wrong = not agrees(reading.answer, candidate.answer)
            return f"it reads back as {reading.answer!r}" if wrong else None

        if candidate.chain.reasoning is Reasoning.SEQUENCE:
            yield Probe(candidate.question, _text(candidate.chain.evidence), fault)

    def one_passage_answers(self, candidate: Candidate) -> Iterator[Probe]:
        """No other passage of the corpus may lead from the start to the answer by itself."""
        chain = candidate.chain
        ends = (*chain.starts, chain.answer)
        for passage in self._rivals(candidate.question, ends, chain.steps):

            def fault(reading: Reading, source: str = passage.source) -> str | None:
                alone = reading.margin > 0 and agrees(reading.answer, candidate.answer)
                return f"one passage of {source} answers it alone" if alone else None

            yield Probe(candidate.question, passage.text, fault)

    def rival_answers(self, candidate: Candidate) -> Iterator[Probe]:
        """No other passage may give a hop another answer, as that would change the whole answer."""
        for step, hop in zip(candidate.chain.steps, candidate.hops, strict=True):
            for passage in () if step.listed else self._rivals(hop.question, [step.known], [step]):

                def fault(
                    reading: Reading, step: Step = step, source: str = passage.source
                ) -> str | None:
                    names = (
                        step.target.naming.text,
                        step.target.entity.name,
                        step.known.naming.text,
                    )
                    same = any(agrees(reading.answer, name) for name in names)
                    rival = reading.margin > _SURE and not same
                    return f"{source} gives the rival answer {reading.answer!r}" if rival else None

                yield Probe(hop.question, passage.text, fault)

    def _hop_probe(self, step: Step, question: str, answer: str) -> Probe:
        listed = [mention.text for mention in self._graph.siblings(step)] if step.listed else []

        def fault(reading: Reading) -> str | None:
            if reading.margin < _SURE and not (listed and reading.margin > 0):
                return f"the evidence does not clearly answer {question!r}"
            right = any(agrees(reading.answer, name) for name in (answer, step.target.entity.name))
            if right or any(contains(reading.answer, name) for name in listed):
                return None
            return f"{question!r} reads back as {reading.answer!r}"

        index, passage = step.sentence.index, self._graph.sentences[step.sentence.passage]
        near = passage[max(index - _AROUND, 0) : index + _AROUND + 1]
        return Probe(question, _text(sorted({*step.evidence, *near}, key=lambda s: s.start)), fault)

    def _rivals(self, query: str, ends: Iterable[Mention], steps: Iterable[Step]) -> list[Passage]:
        """The best passages for `query`, beside those of `steps`, that speak of all of `ends`."""
        own, needed = {step.sentence.passage for step in steps}, list(ends)
        return [
            passage
            for passage in self._index.search(query, _RETRIEVED)
            if passage not in own
            and all(self._graph.occurs(end, self._graph.sentences[passage]) for end in needed)
        ][:_RIVALS]


def _text(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.text for sentence in sentences)
