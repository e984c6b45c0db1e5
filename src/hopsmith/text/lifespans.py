"""Facts from the brackets after a person's name: "(born 2 March 1972)", "(1815 – 1852)"."""

import re
from collections.abc import Iterator

from hopsmith.records import Argument, Entity, Fact, Kind, Mention
from hopsmith.text.values import DATE, parse_date
from hopsmith.text.view import ASIDE

_LIFE = re.compile(rf"(?:^\(|[;,])\s*(?P<born>{DATE.pattern})\s*[–—-]\s*(?P<died>{DATE.pattern})")
_BORN = re.compile(rf"\bborn\s(?:(?!c\.|circa)[^;()\d])*?(?P<born>{DATE.pattern})(?!\s*(?:/|or\b))")
_ADULT = 18 * 1e4  # in the units of a date's value


def lifespan_facts(person: Mention) -> Iterator[Fact]:
    """The dates of birth and death that follow `person`."""
    passage = person.sentence.passage
    position = person.end - passage.start
    aside = ASIDE.search(passage.text, position, person.sentence.end - passage.start)
    if person.entity.kind is not Kind.PERSON or aside is None:
        return
    between = passage.text[position : aside.start()]
    if not re.fullmatch(r"(?:,? (?:[A-Z]{2,4}|Jr\.|Sr\.))*\s*", between):
        return
    match = _LIFE.search(aside[0]) or _BORN.search(aside[0])
    if match is None:
        return
    dates = [value for text in match.groupdict().values() if (value := parse_date(text))]
    if len(dates) == 2 and not person.entity.home:
        return  # it may be a reign or a marriage
    if len(dates) == 2 and dates[1].high - dates[0].low < _ADULT:
        return
    for relation, text in match.groupdict().items():
        start = passage.start + aside.start() + match.start(relation)
        date = Mention(Entity(text, Kind.DATE), person.sentence, start, start + len(text))
        yield Fact(Argument(person), f"{relation} on", Argument(date))
