"""From a checked candidate to its record."""

import hashlib
from itertools import pairwise
from pathlib import PurePosixPath

from hopsmith.chains.graph import EntityGraph
from hopsmith.corpus.titles import free_title
from hopsmith.records import Candidate, Checks, Evidence, Passage, Reasoning, Record


def make_record(candidate: Candidate, checks: Checks, graph: EntityGraph) -> Record:
    """The record of `candidate`, whose context is the passages of its evidence."""
    chain = candidate.chain
    titles: dict[Passage, str] = {}
    for passage in dict.fromkeys(sentence.passage for sentence in chain.evidence):
        title = passage.title or PurePosixPath(passage.source).stem
        titles[passage] = free_title(title, titles.values())
    return Record(
        id=hashlib.sha256(f"{candidate.question}\n{candidate.answer}".encode()).hexdigest()[:24],
        question=candidate.question,
        answer=candidate.answer,
        type="comparison" if chain.reasoning is Reasoning.COMPARISON else "bridge",
        supporting_facts=tuple((titles[s.passage], s.index) for s in chain.evidence),
        context=tuple((title, _sentences(passage, graph)) for passage, title in titles.items()),
        reasoning=chain.reasoning,
        bridges=tuple(hop.answer for hop in candidate.hops[: len(chain.bridges)]),
        hops=candidate.hops,
        evidence=tuple(map(Evidence.from_sentence, chain.evidence)),
        checks=checks,
        confidence=candidate.confidence,
    )


def _sentences(passage: Passage, graph: EntityGraph) -> tuple[str, ...]:
    """As in HotpotQA, each sentence keeps the space before it, so that they join to the passage."""
    ends = [sentence.end for sentence in graph.sentences[passage]]
    return tuple(passage.slice(*span) for span in pairwise([passage.start, *ends]))
