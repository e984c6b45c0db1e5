"""Which statements are worth giving to the generator, to define an entity by or to ask about."""

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.ranking import step_score
from hopsmith.records import Entity, Kind, Step
from hopsmith.text.breadth import breadth
from hopsmith.text.names import name_key, words
from hopsmith.text.statements import DEFINED


def best_statements(entity: Entity, graph: EntityGraph, limit: int) -> list[Step]:
    """The entity's `limit` best open steps. A country has none, as it is too easily guessed."""
    steps = graph.open.get(entity, [])
    if entity.kind is Kind.PLACE and breadth(entity.name) != "local":
        return []
    if entity.kind is Kind.TERM and not entity.home:
        steps = _of_a_key_term(entity, steps)
    return sorted(steps, key=lambda step: -step_score(step, graph))[:limit]


def can_join(clue: Step, asking: Step, graph: EntityGraph) -> bool:
    """Whether two steps, of which one is open, are far enough apart and surely about one thing.

    Within a paragraph, a definition is only a long pronoun. And "supervisor" means another person
    on every page, as "purchase card" does in another employer's handbook.
    """
    bridge, one, other = asking.known.entity, clue.sentence.source, asking.sentence.source
    if one == other or bridge.kind is not Kind.TERM:
        return clue.sentence.passage != asking.sentence.passage
    if one in graph.houses and other in graph.houses:
        naming = graph.naming.get(name_key(graph.houses[other]), ())
        if graph.houses[one] != graph.houses[other] and all(s.source != one for s in naming):
            return False
    return bool(bridge.home) or len(words(bridge.name)) > 1


def _of_a_key_term(term: Entity, steps: list[Step]) -> list[Step]:
    """A compound is a key term if it is ever a subject. One word is so only where it is defined."""
    if len(words(term.name)) > 1:
        return steps if any(step.relation.startswith("nsubj") for step in steps) else []
    defining = {step.sentence.source for step in steps if DEFINED in step.relation.split()}
    return [step for step in steps if step.sentence.source in defining]
