"""Sequence chains: a named start or a definition, one or two hidden bridges, then the answer."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import best_steps, can_be_named, chain_score
from hopsmith.chains.statements import best_statements, can_join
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
    for bridge in {**onward, **graph.open}:
        named = (s for s in graph.reaching.get(bridge, ()) if not s.listed)
        named = (s for s in named if can_be_named(s.known.entity))
        opened = best_statements(bridge, graph, _FACTS_PER_BRIDGE)
        clues = (*best_steps(named, graph, _CLUES_PER_BRIDGE), *opened[:_CLUES_PER_BRIDGE])
        for steps in product(clues, (*onward.get(bridge, ()), *opened)):
            if chain := _chain(steps, graph):
                if not any(step.open for step in steps):
                    prefixes.setdefault(chain.answer.entity, []).append(chain)
                yield chain
    for bridge, chains in prefixes.items():
        best = sorted(chains, key=lambda chain: -chain.score)[:_THREE_HOPS_PER_BRIDGE]
        for prefix, last in product(best, onward.get(bridge, [])[:_THREE_HOPS_PER_BRIDGE]):
            if chain := _chain((*prefix.steps, last), graph):
                yield chain


def _chain(steps: tuple[Step, ...], graph: EntityGraph) -> Chain | None:
    sound = is_sound(steps, graph)
    return Chain(Reasoning.SEQUENCE, steps, chain_score(steps, graph)) if sound else None


def is_sound(steps: Sequence[Step], graph: EntityGraph) -> bool:
    """Whether no entity of a sequence can be found, or guessed, without the hops before it."""
    first, last = steps[0], steps[-1]
    if (first.open or last.open) and not can_join(first, last, graph):
        return False
    entities = [first.known.entity, *(s.target.entity for s in steps if s.target != s.known)]
    if any(_hints_at(earlier, later) for earlier, later in combinations(entities, 2)):
        return False
    for step, following in pairwise(steps):
        if step.relation == following.relation and step.backward != following.backward:
            return False  # "Which film did the director of Alien direct?"
    if entities[0].kind.is_named and entities[-1].kind is Kind.TERM and last.backward:
        return False
    if entities[-1].kind is Kind.ROLE:
        told = content_words(entities[-1].name) & content_words(steps[-2].sentence.text)
        if told or steps[-2].known.entity.kind is Kind.WORK:  # the author of a novel is a novelist
            return False
    if entities[-1].kind is Kind.NATIONALITY and (first.open or _has_several(last, graph)):
        return False  # people move, and the parse seldom sees that a later one is theirs too
    return are_independent(steps, graph)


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
