"""Steps that pick one member out of a list, by the month in which it was born or came out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopsmith.chains.attributes import ATTRIBUTES, value_of
from hopsmith.chains.graph import EntityGraph
from hopsmith.records import Entity, Kind, Step
from hopsmith.text.values import parse_date

# A whole date would pick out the answer with no list, and a year is too often shared within one.
WORDINGS = {"born": "was born", "died": "died", "released": "was released"}
_DAY = re.compile(r"\b\d\d?(?:st|nd|rd|th)?\b|,")


def narrowing_steps(listed: Step, graph: EntityGraph) -> Iterator[Step]:
    """Steps from a month to the target of `listed`, where no other in its list may have it."""
    answer = listed.target.entity
    for attribute in (own for own in ATTRIBUTES if answer.kind in own.kinds):
        if valued := value_of(attribute, graph.leaving.get(answer, [])):
            step, verb = valued[0], valued[0].relation.split()[0]
            month = " ".join(_DAY.sub("", step.target.text).split())
            if verb in WORDINGS and " " in month and not _is_shared(month, listed, graph):
                known = replace(step.target, entity=Entity(month, Kind.DATE))
                yield Step(known, verb, step.known, backward=True, listed=True)


def as_stated(step: Step, name: str) -> tuple[Step, str]:
    """A narrowing step as its sentence has it, and the question from `name` to the date."""
    attribute = next(own for own in ATTRIBUTES if own.lesser.startswith(WORDINGS[step.relation]))
    return Step(step.target, step.relation, step.known), attribute.step_question.format(name)


def _is_shared(month: str, listed: Step, graph: EntityGraph) -> bool:
    own, rivals = parse_date(month), graph.fillers(listed) - {listed.target.entity}
    dates = (parse_date(s.target.text) for rival in rivals for s in graph.leaving.get(rival, ()))
    return not own or any(d and not (d.precedes(own) or own.precedes(d)) for d in dates)
