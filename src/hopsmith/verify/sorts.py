"""Whether each step's words fit the sorts of thing at its two ends."""

import re
from collections.abc import Callable

from hopsmith.records import Candidate, Entity, Kind
from hopsmith.text.breadth import breadth
from hopsmith.text.lexicon import CATEGORY_KINDS, usual_noun

_HEAD_NOUN = re.compile(r"the (?:[\w-]+ ){0,3}?(\w+) (?:that|wh\w+|of|\w+ed by) ")
_SAID_OF = (  # and the kinds of thing that it may be said of
    (r"nationality of \[X\]", (Kind.PERSON,)),
    (r"was \[X\] (?:released|recorded|certified)", (Kind.WORK, Kind.THING, Kind.TERM)),
    (r"country was \[X\] released", ()),
)
_A = r"(?:(?:\w+ )?(?:which|what)|the|an?) "
_WANTS: tuple[tuple[str, Callable[[Entity], bool]], ...] = (
    (rf"{_A}year\b", lambda e: e.kind is Kind.DATE and e.name.isdigit()),
    (r"when\b|on what date\b", lambda e: e.kind is Kind.DATE),
    (r"how (?:many|much)\b", lambda e: e.kind is Kind.QUANTITY),
    (r"where\b", lambda e: e.kind is Kind.TERM or e.kind.is_named),
    (r"who\b", lambda e: e.kind.is_named or e.kind is Kind.TERM),
    (r"who (?:(?:is|was) an? |co-)", lambda e: False),  # it has many answers
    (rf"{_A}country (?!music|singer)", lambda e: breadth(e.name) in ("country", None)),
    (rf"{_A}state ", lambda e: e.category == "state" or breadth(e.name) == "state"),
    (rf"{_A}(?:city|town) ", lambda e: breadth(e.name) == "local"),
    (rf"{_A}(?:company|organi[sz]ation) ", lambda e: e.kind not in (Kind.WORK, Kind.PLACE)),
)


def wrong_type(candidate: Candidate) -> str | None:
    """What is wrong, or None."""
    for step, phrase in zip(candidate.chain.steps, candidate.phrases, strict=True):
        if fault := _of_target(phrase, step.target.entity) or _of_known(phrase, step.known.entity):
            return fault
    return None


def _of_target(phrase: str, target: Entity) -> str | None:
    """A step must want the sort of thing that it leads to: a year, a country, one person."""
    for pattern, fits in _WANTS:
        if (wanted := re.match(pattern, phrase, re.IGNORECASE)) and not fits(target):
            return f"{target.name!r} is no answer to {wanted[0]!r}"
    noun = _HEAD_NOUN.match(phrase)
    sort = CATEGORY_KINDS.get(noun[1]) if noun else None
    if sort in (Kind.ORGANISATION, Kind.PLACE) and target.kind is Kind.WORK and target.home:
        return f"{target.name!r} is a work, with the name of something else"
    is_person = target.kind is Kind.PERSON
    if noun and target.home and (sort is Kind.ORGANISATION if is_person else noun[1] == "person"):
        return f"{target.name!r} is no {noun[1]}"
    return None


def _of_known(phrase: str, known: Entity) -> str | None:
    is_shown = usual_noun(known.category) in ("film", "series", "serial")
    if is_shown and "author of [X]" in phrase:
        return f"the author wrote what {known.name!r} is based on"
    misfit = any(re.search(said, phrase) and known.kind not in kinds for said, kinds in _SAID_OF)
    return f"{phrase!r} does not fit {known.name!r}" if misfit else None
