"""Answering "which came first, A or B?" by reading each option's value and comparing the two.

A network trained on a few thousand questions finds the values, but orders them no better than
chance.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from hopsmith.reader.decoding import Query, Reading
from hopsmith.reader.windows import known_title
from hopsmith.records import Titled
from hopsmith.text.names import contains, distinctive_words, split_title, words
from hopsmith.text.values import DATE, SPELT_NUMBERS, Value, parse_date, parse_quantity

_BEGAN = ("When was {} born?", "When was {} founded?", "When was {} released?")
_WHEN = r"(?P<less>first|earlier|earliest)|later|last|(?:more|most) recently"
_SIZE = r"(?P<less>smaller|lower|fewer|less)|larger|bigger|higher|greater|more|most"
_ORDERS: tuple[tuple[str, Sequence[str]], ...] = (
    (
        rf"(?:is|was|were) (?P<word>\w+ed|born|built|made|written|fought) (?:{_WHEN})",
        ["When was {} WORD?"],
    ),
    (rf"died (?:{_WHEN})", ["When did {} die?"]),
    (rf"(?:occurred|happened|took place) (?:{_WHEN})", ["When did {} take place?"]),
    (rf"(?:came|came out|began|started|opened|formed|premiered|aired|was) (?:{_WHEN})", _BEGAN),
    (r"(?:is|was) (?:the )?(?:(?P<less>older|oldest)|younger|youngest|newer|newest)", _BEGAN),
    (
        rf"ha[sd] (?:a|the) (?:{_SIZE}) (?P<word>population|area|capacity|elevation)",
        ["What is the WORD of {}?"],
    ),
    (
        rf"(?:has|had|contains) (?:the )?(?:{_SIZE}) (?P<word>[a-z]+)",
        ["How many WORD does {} have?"],
    ),
    (r"(?:is|was) (?:(?P<less>lower)|taller|higher)", ["How tall is {}?"]),
    (r"(?:is|was) (?:(?P<less>shorter)|longer)", ["How long is {}?"]),
)
_ENDS = r"(?= ?[,:;?.]| [A-Z\"“]| between | out of |$)"  # or the question asks something else
_CAPITAL = r"[\"“]?[^\W_a-z][^\s,?:]*"
_NAME = rf"{_CAPITAL}(?: (?:(?:of|the|in|de|van|von|for|&) )*{_CAPITAL})*"
_OPTIONS = re.compile(
    rf"({_NAME}),? or (?:the )?(?:[a-z]+ )?({_NAME})"
    rf"|(?i:between|out of) (?:the )?({_NAME}) and (?:the )?({_NAME})"
)
_THREE = re.compile(rf"{_NAME}, {_NAME},? (?:or|and) |\bor\b.*\bor\b")
_LEAST_MARGIN = -3.0  # low, since a step's wording is only a guess, and the value is parsed
_NUMBER = re.compile(rf"\d[\d,.]*\d|\d|\b(?:{'|'.join(SPELT_NUMBERS)})\b")


@dataclass(frozen=True, slots=True)
class _Option:
    name: str
    paragraph: int


def compared(
    query: Query, reading: Reading, read: Callable[[list[Query]], list[Reading]]
) -> Reading:
    """`reading`, with the computed answer in its place where the question has one."""
    orders = ((re.search(rf"\b(?:{p}){_ENDS}", query.question), steps) for p, steps in _ORDERS)
    order, steps = next((pair for pair in orders if pair[0]), (None, ()))
    if not order or not (options := _options(query)):
        return reading
    asked = [step.replace("WORD", order.groupdict().get("word", "")) for step in steps]
    readings = read(
        [Query(a.format(o.name), (query.paragraphs[o.paragraph],)) for a in asked for o in options]
    )
    pairs = zip(asked, readings[::2], readings[1::2], strict=True)
    step, *both = max(pairs, key=lambda pair: min(pair[1].margin, pair[2].margin))
    one, other = (_value(step, own) for own in both)
    if not (one and other and (one.precedes(other) or other.precedes(one))):
        return reading
    support = [list(chances) for chances in reading.support]
    places = [(o.paragraph, r.place[1]) for o, r in zip(options, both, strict=True) if r.place]
    for paragraph, sentence in places:
        support[paragraph][sentence] = 1.0
    winner = int(one.precedes(other) != bool(order["less"]))
    return replace(
        reading,
        answer=options[winner].name,
        probability=both[0].sureness * both[1].sureness,
        support=support,
        computed=True,
        place=places[winner],
    )


def _options(query: Query) -> list[_Option]:
    """The two things compared, each with the paragraph that is about it, or else none.

    A title shows where a name ends better than its capitals do, as in "Gone with the Wind".
    """
    found = _OPTIONS.search(query.question)
    titles = [split_title(known_title(title))[0] for title, _ in query.paragraphs]
    titled = [_Option(t, n) for n, t in enumerate(titles) if t and contains(query.question, t)]
    if _THREE.search(reduce(lambda text, o: text.replace(o.name, "X"), titled, query.question)):
        return []
    offers = found or " or " in query.question
    if offers and len({option.name for option in titled}) == len(titled) == 2:
        return titled
    options = []
    for name in (name.strip('"“”') for name in (found.groups() if found else ()) if name):
        fits = [_fit(name, paragraph) for paragraph in query.paragraphs]
        if fits and max(fits)[1] > 0.5:
            options.append(_Option(name, fits.index(max(fits))))
    return options if len(options) == 2 else []


def _fit(name: str, paragraph: Titled) -> tuple[float, float]:
    """The share of a name's words in a paragraph's title, and in all of it."""
    own, (title, sentences) = distinctive_words(name), paragraph
    in_title, in_text = (own.intersection(words(text)) for text in (title, " ".join(sentences)))
    return len(in_title) / max(len(own), 1), len(in_title | in_text) / max(len(own), 1)


def _value(step: str, reading: Reading) -> Value | None:
    """A span may be a whole lifetime, or a number among other words."""
    if reading.margin < _LEAST_MARGIN or not reading.place:
        return None
    if step.startswith("When"):
        dates = DATE.findall(reading.answer)
        return parse_date(dates[-step.endswith("die?")]) if dates else None
    number = _NUMBER.search(reading.answer)
    if not number:
        return None
    if number[0] in SPELT_NUMBERS:
        return parse_quantity(str(SPELT_NUMBERS.index(number[0]) + 1))
    value = parse_quantity(reading.answer[number.start() :].partition(" (")[0])
    if value and not value.dimension.startswith("count"):
        return value
    value = value or parse_quantity(number[0])
    is_count = step.startswith("How many") or "population" in step or "capacity" in step
    return replace(value, dimension="count") if value and is_count else None
