"""Intersection chains: two lists, and the one entity that is in both."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import best_steps, can_be_named, chain_score
from hopsmith.records import Chain, Entity, Kind, Reasoning, Step
from hopsmith.text.names import reveals

_STEPS_PER_ANSWER = 6


def intersection_chains(graph: EntityGraph) -> Iterator[Chain]:
    """Pairs of steps that each fit several entities, and together fit one."""
    by_answer: dict[Entity, list[Step]] = defaultdict(list)
    for step in graph.lists:
        if _can_take_part(step, graph):
            by_answer[step.target.entity].append(step)
    for lists in by_answer.values():
        for first, second in combinations(best_steps(lists, graph, _STEPS_PER_ANSWER), 2):
            steps = (first, second)
            alone = _meet_once(first, second, graph) and _meet_once(second, first, graph)
            if alone and are_independent(steps, graph):
                yield Chain(Reasoning.INTERSECTION, steps, chain_score(steps, graph))


def _can_take_part(step: Step, graph: EntityGraph) -> bool:
    """Places are left out: they lie within each other, so two lists of them share more than one."""
    start, answer = step.known.entity, step.target.entity
    if answer.kind.is_value or answer.kind is Kind.PLACE or reveals(start.name, answer.name):
        return False
    several = len({mention.entity for mention in graph.siblings(step)}) > 1
    return several and can_be_named(start) and can_be_named(answer)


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
