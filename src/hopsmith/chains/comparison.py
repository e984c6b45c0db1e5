"""Comparison chains: two entities of one sort, one attribute, and an answer that is computed.

The wording comes from the same table row as the operator, so the two cannot point different ways.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from hopsmith.chains.attributes import ATTRIBUTES, Attribute, value_of
from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import can_be_named, chain_score, qualifier
from hopsmith.records import Chain, Contrast, Entity, Kind, Mention, Reasoning, Step
from hopsmith.text.lexicon import CATEGORY_KINDS, usual_noun
from hopsmith.text.names import words
from hopsmith.text.values import Value


def comparison_chains(graph: EntityGraph, random: Random) -> Iterator[Chain]:
    """Each entity is paired with its neighbour in a shuffled group, so the work stays linear."""
    groups: dict[tuple[Attribute, Kind, str], list[tuple[Step, Value]]] = defaultdict(list)
    for entity, leaving in graph.leaving.items():
        shared = any(_has_namesakes(step.known) for step in leaving)
        if _can_be_an_option(entity) and not shared:
            for attribute in ATTRIBUTES:
                if entity.kind in attribute.kinds and (valued := value_of(attribute, leaving)):
                    groups[attribute, entity.kind, _sort(entity)].append(valued)
    for (attribute, kind, sort), members in groups.items():
        random.shuffle(members)
        members.sort(key=lambda member: member[0].known.entity.category)  # actors with actors
        for (first, one), (second, other) in pairwise(members):
            steps = (first, second)
            alike = sort or first.known.entity.category == second.known.entity.category != ""
            differ = one.precedes(other) or other.precedes(one)
            if (alike or kind is Kind.PERSON) and differ and are_independent(steps, graph):
                ask_lesser = random.random() < 0.6
                asker = "Who" if kind is Kind.PERSON else f"Which {sort}".strip()
                wording = attribute.lesser if ask_lesser else attribute.greater
                winner = 0 if one.precedes(other) == ask_lesser else 1
                question = f"{asker} {wording}, {{0}} or {{1}}?"
                contrast = Contrast(question, attribute.step_question, winner)
                yield Chain(Reasoning.COMPARISON, steps, chain_score(steps, graph), contrast)


def _can_be_an_option(entity: Entity) -> bool:
    """Its name must stand with no clue beside it, as one word of a title or an acronym does not."""
    is_short = len(words(entity.name)) == 1 and (entity.kind is Kind.WORK or entity.name.isupper())
    return can_be_named(entity) and not is_short and not re.search(r"\d{4}", entity.name)


def _has_namesakes(mention: Mention) -> bool:
    """Whether others of its sort may have its name. A bare "(song)" shows only other sorts."""
    added = qualifier(mention)
    return bool(added) and (
        mention.entity.kind is Kind.PERSON or added.lower() not in CATEGORY_KINDS
    )


def _sort(entity: Entity) -> str:
    """The noun that the question may use for both options."""
    if entity.kind is Kind.PERSON or entity.category not in CATEGORY_KINDS:
        return ""
    is_work = entity.kind is Kind.WORK  # a club is not always a team, but a movie is a film
    return usual_noun(entity.category) if is_work else entity.category
