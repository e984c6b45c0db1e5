"""How promising a step or a chain is, before any model has seen it."""

import math
from collections.abc import Iterable, Sequence

from hopsmith.chains.graph import EntityGraph
from hopsmith.records import Entity, Kind, Link, Mention, Step
from hopsmith.text.names import split_title, words

_ACROSS_DOCUMENTS = 3.0
_ACROSS_PASSAGES = 1.5
_POSTS = (" of", f" {Kind.ORGANISATION}")  # "the mayor of X" is the natural way to read these


def can_be_named(entity: Entity) -> bool:
    """Whether a name is enough for a stranger to the documents, as "Peter" is not."""
    return entity.kind is not Kind.PERSON or bool(entity.home) or len(words(entity.name)) > 1


def qualifier(mention: Mention) -> str:
    """What the title of its own document adds to tell an entity from namesakes: "1950 film"."""
    is_home = mention.entity.home == mention.sentence.source
    return split_title(mention.sentence.passage.title)[1] if is_home else ""


def step_score(step: Step, graph: EntityGraph) -> float:
    """Higher for a short, direct path between entities that the documents are about."""
    known, target = step.known.entity, step.target.entity
    is_post = step.backward and target.kind is Kind.PERSON and step.relation.endswith(_POSTS)
    score = -0.4 * step.distance + (0.2 if is_post else -0.5 * step.backward)
    score -= max(len(step.sentence.text) - 160, 0) / 300
    score -= 0.15 * sum(mention.link is not Link.NAME for mention in (step.known, step.target))
    score -= 1.0 * sum(entity.kind is Kind.TERM and not entity.home for entity in (known, target))
    score -= 0.5 * (not can_be_named(target))
    score -= 0.5 * (target.kind in (Kind.NATIONALITY, Kind.ROLE))  # often a fair guess
    score -= 0.4 * (step.transitive and target.kind is Kind.DATE)  # the question needs the object
    if known.home == step.sentence.source:
        return score + 0.5
    if known.kind is Kind.PLACE:  # "in France" is true of many things
        score -= 0.7 * math.log(1 + len(graph.sources[known]))
    return score


def best_steps(steps: Iterable[Step], graph: EntityGraph, limit: int) -> list[Step]:
    """The `limit` best steps between different pairs of entities. This bounds the work on a hub."""
    best: dict[tuple[Entity, Entity], Step] = {}
    for step in sorted(steps, key=lambda step: -step_score(step, graph)):
        best.setdefault((step.known.entity, step.target.entity), step)
    return list(best.values())[:limit]


def chain_score(steps: Sequence[Step], graph: EntityGraph) -> float:
    """The steps' scores, and a bonus for drawing them from far apart."""
    score = sum(step_score(step, graph) for step in steps)
    if len({step.sentence.source for step in steps}) == len(steps):
        return score + _ACROSS_DOCUMENTS
    if len({step.sentence.passage for step in steps}) == len(steps):
        return score + _ACROSS_PASSAGES
    return score
