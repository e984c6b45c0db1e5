"""Intersection chains: two lists, and the one entity that is in both."""

from collections.abc import Iterator
from itertools import combinations

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import best_steps, can_be_named, chain_score
from hopsmith.records import Chain, Reasoning, Step
from hopsmith.text.names import reveals

_STEPS_PER_ANSWER = 6


def intersection_chains(graph: EntityGraph) -> Iterator[Chain]:
    """Pairs of steps that each fit several entities, and together fit one."""
    for answer, reaching in graph.reaching.items():
        lists = (
            step
            for step in reaching
            if step.listed
            and can_be_named(step.known.entity)
            and not reveals(step.known.entity.name, answer.name)
            and len({mention.entity for mention in graph.siblings(step)}) > 1
        )
        for steps in combinations(best_steps(lists, graph, _STEPS_PER_ANSWER), 2):
            alone = _meet_once(*steps, graph) and _meet_once(*steps[::-1], graph)
            if alone and can_be_named(answer) and are_independent(steps, graph):
                yield Chain(Reasoning.INTERSECTION, steps, chain_score(steps, graph))


def _meet_once(step: Step, other: Step, graph: EntityGraph) -> bool:
    """Whether the answer is all that the lists share, even where the parse has cut a list short."""
    answer = step.target.entity
    if graph.fillers(step) & graph.fillers(other) != {answer}:
        return False
    listed = {mention.entity.kind for mention in graph.siblings(step)}
    rivals = (
        mention
        for mention in graph.mentions[step.sentence]
        if mention.entity.kind in listed and mention.entity != answer
    )
    passage = graph.sentences[other.sentence.passage]
    text = [other.sentence] if step.sentence in passage else passage
    return not any(graph.occurs(rival, text) for rival in rivals)
