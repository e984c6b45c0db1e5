"""Sequence chains: a named start, one or two hidden bridges, then the answer."""

from collections.abc import Iterator
from itertools import combinations, pairwise, product

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import best_steps, can_be_named, chain_score
from hopsmith.records import Chain, Entity, Kind, Reasoning, Step
from hopsmith.text.names import content_words, distinctive_words, reveals

_CLUES_PER_BRIDGE, _FACTS_PER_BRIDGE = 12, 24
_THREE_HOPS_PER_BRIDGE = 3


def sequence_chains(graph: EntityGraph) -> Iterator[Chain]:
    """Two- and three-hop chains. Each bridge gives a bounded number, however common it is."""
    onward = {
        entity: best_steps((s for s in steps if not s.listed), graph, _FACTS_PER_BRIDGE)
        for entity, steps in graph.leaving.items()
    }
    prefixes: dict[Entity, list[Chain]] = {}
    for bridge, facts in onward.items():
        clues = (s for s in graph.reaching.get(bridge, ()) if not s.listed)
        clues = (s for s in clues if can_be_named(s.known.entity))
        for steps in product(best_steps(clues, graph, _CLUES_PER_BRIDGE), facts):
            if chain := _chain(steps, graph):
                prefixes.setdefault(chain.answer.entity, []).append(chain)
                yield chain
    for bridge, chains in prefixes.items():
        best = sorted(chains, key=lambda chain: -chain.score)[:_THREE_HOPS_PER_BRIDGE]
        for prefix, last in product(best, onward.get(bridge, [])[:_THREE_HOPS_PER_BRIDGE]):
            if chain := _chain((*prefix.steps, last), graph):
                yield chain


def _chain(steps: tuple[Step, ...], graph: EntityGraph) -> Chain | None:
    entities = [steps[0].known.entity, *(step.target.entity for step in steps)]
    if any(_hints_at(earlier, later) for earlier, later in combinations(entities, 2)):
        return None
    for step, following in pairwise(steps):
        if step.relation == following.relation and step.backward != following.backward:
            return None  # "Which film did the director of Alien direct?"
    if entities[0].kind.is_named and entities[-1].kind is Kind.TERM and steps[-1].backward:
        return None
    if entities[-1].kind is Kind.ROLE:
        told = content_words(entities[-1].name) & content_words(steps[-2].sentence.text)
        if told or entities[-3].kind is Kind.WORK:  # the author of a novel is a novelist
            return None
    if entities[-1].kind is Kind.NATIONALITY and _has_several(steps[-1], graph):
        return None  # people move, and the parse seldom sees that a later one is theirs too
    if not are_independent(steps, graph):
        return None
    return Chain(Reasoning.SEQUENCE, steps, chain_score(steps, graph))


def _has_several(step: Step, graph: EntityGraph) -> bool:
    """Whether the step's passage has another value of its target's kind."""
    target, sentences = step.target.entity, graph.sentences[step.sentence.passage]
    others = (mention.entity for sentence in sentences for mention in graph.mentions[sentence])
    return any(other.kind is target.kind and other.name != target.name for other in others)


def _hints_at(earlier: Entity, later: Entity) -> bool:
    """Whether one name lets the next be guessed, as "Moscow University" does "Moscow, Russia"."""
    if later.kind is Kind.PERSON:
        return reveals(earlier.name, later.name)
    return not distinctive_words(earlier.name).isdisjoint(distinctive_words(later.name))
