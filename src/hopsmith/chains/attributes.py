"""The attributes that entities can be compared by, and an entity's value for each."""

import re
from dataclasses import dataclass, replace

from hopsmith.records import Kind, Step
from hopsmith.text.values import DATE, Value, parse_date, parse_quantity

_BOUNDS = re.compile(r"\b(?:over|under|than|least|most|to|above|below|between|and)\s*$")
_ERA = 20  # years; counts from further apart than this say nothing about which is larger


@dataclass(frozen=True, slots=True)
class Attribute:
    """Something to compare by. `lesser` and `greater` word the two ways of asking."""

    relation: str  # a pattern for the whole of a step's relation
    kinds: tuple[Kind, ...]
    dimension: str
    step_question: str
    lesser: str
    greater: str


def _dated(participle: str, verbs: str, *kinds: Kind) -> Attribute:
    question = f"When was {{0}} {participle}?"
    wording = f"was {participle} first", f"was {participle} later"
    return Attribute(rf"(?:{verbs}) (?:in|on)", kinds, "date", question, *wording)


def _sized(noun: str, dimension: str, lesser: str, greater: str) -> Attribute:
    relation = rf"(?:(?:has|had|covers) (?:an? )?{noun} of|{noun} (?:is|was))"
    wording = f"has the {lesser} {noun}", f"has the {greater} {noun}"
    return Attribute(relation, _THINGS, dimension, f"What is the {noun} of {{0}}?", *wording)


_THINGS = (Kind.PLACE, Kind.ORGANISATION, Kind.THING, Kind.TERM)
ATTRIBUTES = (
    _dated("born", "born", Kind.PERSON),
    Attribute(
        "died (?:in|on)", (Kind.PERSON,), "date", "When did {0} die?", "died first", "died later"
    ),
    _dated("founded", "founded|established", Kind.ORGANISATION),
    _dated("established", "founded|established", Kind.PLACE),
    _dated("formed", "formed", Kind.ORGANISATION),
    _dated("released", "released", Kind.WORK, Kind.THING),
    replace(_dated("released", "", Kind.WORK), relation=f"(?:film|album) {Kind.DATE}"),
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
    Attribute(
        r"\w+ long|\w+ length of", _THINGS, "length", "How long is {0}?", "is shorter", "is longer"
    ),
    Attribute(
        r"\w+ tall|\w+ height of", _THINGS, "length", "How tall is {0}?", "is shorter", "is taller"
    ),
)


def value_of(attribute: Attribute, steps: list[Step]) -> tuple[Step, Value] | None:
    """The value for `attribute` among one entity's `steps`, if they give exactly one."""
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
    value = _date(stated[0], steps) if dated else _quantity(stated[0])
    return (stated[0], value) if value and value.dimension.startswith(attribute.dimension) else None


def _date(step: Step, others: list[Step]) -> Value | None:
    """The date of the event itself, unlike "re-released in 2005" or "released on DVD in 2005"."""
    value = parse_date(step.target.text)
    if value is None or step.known.entity.kind is Kind.PERSON:
        return value
    if is_in_name(step):
        dates = (parse_date(o.target.text) for o in others if o.relation.startswith("released"))
        return None if any(d and (d.precedes(value) or value.precedes(d)) for d in dates) else value
    before, after = _around(step)
    if not re.search(rf"(?:^| ){step.relation} $", before.lower()):
        return None
    if step.known.entity.kind is Kind.WORK and re.match(r" (?:on|in|for|as) ", after):
        return None
    years = (parse_date(o.target.text) for o in others if is_in_name(o))
    differs = any(year and abs(year.low - value.low) >= 2e4 for year in years)
    return None if differs else value


def is_in_name(step: Step) -> bool:
    """Whether a date is part of what a thing is called: "a 1980 film"."""
    return step.relation.endswith(f" {Kind.DATE}")


def _quantity(step: Step) -> Value | None:
    """An amount that is no mere bound. A count is compared only with counts of its own time."""
    value = parse_quantity(step.target.text)
    if value is None or _BOUNDS.search(_around(step)[0]):
        return None
    dates = (parse_date(date) for date in DATE.findall(" ".join(_around(step))))
    eras = sorted({date.low // 1e4 // _ERA for date in dates if date})
    is_count = value.dimension.startswith("count")
    return replace(value, dimension=f"{value.dimension} {eras}") if is_count else value


def _around(step: Step) -> tuple[str, str]:
    """The step's sentence before and after its target."""
    sentence, target = step.sentence, step.target
    cut = sentence.passage.slice
    return cut(sentence.start, target.start), cut(target.end, sentence.end)
