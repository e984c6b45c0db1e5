"""Intersection chains: the one entity of a list that is in another too, or has a certain date."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.narrowing import narrowing_steps
from hopsmith.chains.ranking import best_steps, can_be_named, chain_score
from hopsmith.records import Chain, Entity, Kind, Reasoning, Step
from hopsmith.text.names import name_key, reveals

_STEPS_PER_ANSWER = 6
_NAME = re.compile(r"[A-Z][\w-]+ [A-Z][\w-]+")


def intersection_chains(graph: EntityGraph) -> Iterator[Chain]:
    """Pairs of steps that each fit several entities, and together fit one."""
    by_answer: dict[Entity, list[Step]] = defaultdict(list)
    for step in graph.lists:
        if _can_take_part(step, graph):
            by_answer[step.target.entity].append(step)
    for lists in by_answer.values():
        best = best_steps(lists, graph, _STEPS_PER_ANSWER)
        for steps in ((first, last) for first in best for last in narrowing_steps(first, graph)):
            if steps[0].sentence.source != steps[1].sentence.source and are_independent(
                steps, graph
            ):
                yield Chain(Reasoning.INTERSECTION, steps, chain_score(steps, graph))
        for first, second in combinations(best, 2):
            steps = (first, second)
            alone = _meet_once(first, second, graph) and _meet_once(second, first, graph)
            alike = first.relation == second.relation  # or the answer may be two namesakes
            is_person = first.target.entity.kind is Kind.PERSON
            direct = not (first.distance or second.distance)
            if alone and (alike or (is_person and direct)) and are_independent(steps, graph):
                yield Chain(Reasoning.INTERSECTION, steps, chain_score(steps, graph))


def _can_take_part(step: Step, graph: EntityGraph) -> bool:
    """Places are left out: they lie within each other, so two lists of them share more than one."""
    start, answer = step.known.entity, step.target.entity
    if answer.kind.is_value or answer.kind is Kind.PLACE or reveals(start.name, answer.name):
        return False
    several = len({mention.entity for mention in graph.siblings(step)}) > 1
    return several and can_be_named(start) and can_be_named(answer)


def _meet_once(step: Step, other: Step, graph: EntityGraph) -> bool:
    """Whether the answer is all that the lists share.

    A list may be cut short by the parse, or go on elsewhere. So anyone else in this one counts as
    shared if the corpus ties them to the other start in any way.
    """
    answer, start = step.target.entity, other.known.entity
    kinds = {mention.entity.kind for mention in graph.siblings(step)}
    own, far = step.sentence.passage, other.sentence.passage
    near = [step.sentence] if own == far else graph.sentences[own]
    rivals = [
        mention
        for sentence in near
        for mention in graph.mentions[sentence]
        if mention.entity.kind in kinds and mention.entity not in (answer, start, step.known.entity)
    ]
    text = [*graph.naming[name_key(start.name)], *([] if own == far else graph.sentences[far])]
    if graph.fillers(step) & graph.fillers(other) != {answer}:
        return False
    listed = own.slice(min(m.start for m in graph.siblings(step)), step.sentence.end)
    if any(n in other.sentence.text and not reveals(answer.name, n) for n in _NAME.findall(listed)):
        return False  # the parse may have missed a name
    return not any(graph.occurs(rival, text) for rival in rivals)
