"""Comparison chains: two entities of one sort, one attribute, and an answer that is computed.

The wording comes from the same table row as the operator, so the two cannot point different ways.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.independence import are_independent
from hopsmith.chains.ranking import can_be_named, chain_score
from hopsmith.records import Chain, Contrast, Entity, Kind, Reasoning, Step
from hopsmith.text.lexicon import CATEGORY_KINDS, SAME_CATEGORY
from hopsmith.text.values import Value, parse_date, parse_quantity


@dataclass(frozen=True, slots=True)
class _Attribute:
    relation: str  # a pattern for the whole of a step's relation
    kinds: tuple[Kind, ...]
    dimension: str
    step_question: str
    lesser: str
    greater: str


def _dated(participle: str, verbs: str, *kinds: Kind) -> _Attribute:
    question = f"When was {{0}} {participle}?"
    wording = f"was {participle} first", f"was {participle} later"
    return _Attribute(rf"(?:{verbs}) (?:in|on)", kinds, "date", question, *wording)


def _sized(noun: str, dimension: str, lesser: str, greater: str) -> _Attribute:
    relation = rf"(?:(?:has|had|covers|with|\w+ with) (?:an? )?{noun} of|{noun} (?:is|was))"
    wording = f"has the {lesser} {noun}", f"has the {greater} {noun}"
    return _Attribute(relation, _THINGS, dimension, f"What is the {noun} of {{0}}?", *wording)


_THINGS = (Kind.PLACE, Kind.ORGANISATION, Kind.THING, Kind.TERM)
_ATTRIBUTES = (
    _dated("born", "born", Kind.PERSON),
    _Attribute(
        "died (?:in|on)", (Kind.PERSON,), "date", "When did {0} die?", "died first", "died later"
    ),
    _dated("founded", "founded|established", Kind.ORGANISATION),
    _dated("established", "founded|established", Kind.PLACE),
    _dated("formed", "formed", Kind.ORGANISATION),
    _dated("released", "released", Kind.WORK, Kind.THING),
    _dated("published", "published", Kind.WORK),
    _dated("opened", "opened", Kind.PLACE, Kind.ORGANISATION),
    _dated("built", "built|constructed", Kind.PLACE, Kind.THING),
    _dated("completed", "completed", Kind.PLACE, Kind.THING),
    _dated("launched", "launched", Kind.ORGANISATION, Kind.THING),
    _dated("discovered", "discovered", *_THINGS),
    _sized("population", "count", "smaller", "larger"),
    _sized("capacity", "count", "smaller", "larger"),
    _sized("area", "area", "smaller", "larger"),
    _sized("elevation", "length", "lower", "higher"),
    _Attribute(
        r"\w+ long|\w+ length of", _THINGS, "length", "How long is {0}?", "is shorter", "is longer"
    ),
    _Attribute(
        r"\w+ tall|\w+ height of", _THINGS, "length", "How tall is {0}?", "is shorter", "is taller"
    ),
)


def comparison_chains(graph: EntityGraph, random: Random) -> Iterator[Chain]:
    """Each entity is paired with its neighbour in a shuffled group, so the work stays linear."""
    groups: dict[tuple[_Attribute, Kind, str], list[tuple[Step, Value]]] = defaultdict(list)
    for entity, leaving in graph.leaving.items():
        if can_be_named(entity) and not re.search(r"\d{4}", entity.name):
            for attribute in _ATTRIBUTES:
                if entity.kind in attribute.kinds and (valued := _value(attribute, leaving)):
                    groups[attribute, entity.kind, _sort(entity)].append(valued)
    for (attribute, kind, sort), members in groups.items():
        random.shuffle(members)
        members.sort(key=lambda member: member[0].known.entity.category)  # actors with actors
        for (first, one), (second, other) in pairwise(members):
            steps = (first, second)
            if (one.precedes(other) or other.precedes(one)) and are_independent(steps, graph):
                ask_lesser = random.random() < 0.6
                asker = "Who" if kind is Kind.PERSON else f"Which {sort}".strip()
                wording = attribute.lesser if ask_lesser else attribute.greater
                winner = 0 if one.precedes(other) == ask_lesser else 1
                question = f"{asker} {wording}, {{0}} or {{1}}?"
                contrast = Contrast(question, attribute.step_question, winner)
                yield Chain(Reasoning.COMPARISON, steps, chain_score(steps, graph), contrast)


def _sort(entity: Entity) -> str:
    """The noun that the question may use for both options."""
    if entity.kind is Kind.PERSON or entity.category not in CATEGORY_KINDS:
        return ""
    is_work = entity.kind is Kind.WORK  # a club is not always a team, but a movie is a film
    return SAME_CATEGORY.get(entity.category, entity.category) if is_work else entity.category


def _value(attribute: _Attribute, steps: list[Step]) -> tuple[Step, Value] | None:
    """The entity's value for `attribute`, if the corpus gives exactly one."""
    dated = attribute.dimension == "date"
    stated = [
        step
        for step in steps
        if step.target.entity.kind is (Kind.DATE if dated else Kind.QUANTITY)
        and re.fullmatch(attribute.relation, step.relation)
        and not (dated and step.transitive)
    ]
    if len({step.target.text for step in stated}) != 1 or stated[0].listed:
        return None
    value = (parse_date if dated else parse_quantity)(stated[0].target.text)
    if value is None or not value.dimension.startswith(attribute.dimension):
        return None
    return stated[0], Value(attribute.dimension, value.low, value.high)
