"""Whether the reader's span is the stated answer. This is stricter than HotpotQA's scorer."""

import re

from hopsmith.text.lexicon import CATEGORY_KINDS
from hopsmith.text.names import SUFFIXES, distinctive_words, words
from hopsmith.text.values import SPELT_NUMBERS, parse_date, parse_quantity

_SPELT_NUMBER = re.compile("|".join(SPELT_NUMBERS[1:]), re.IGNORECASE)
_SCALES = frozenset(
    "dozen hundred thousand million billion trillion half thirds quarters fifths tenths".split()
)
# These are stop words, and so would not tell "two years" from "five years".
_SMALL = dict(zip(SPELT_NUMBERS, map(str, range(1, 13)), strict=True))
_SMALL |= {"fifteen": "15", "twenty": "20", "forty": "40", "fifty": "50", "sixty": "60"}
_SMALL |= {"first": "1st", "third": "3rd"}
_EXTENT = re.compile(r" (?:long|high|tall|wide|deep)$")
_MOST_EXTRA = 4  # words
_SIGN = re.compile(r"[$£€¥₹%]")
_CHANGING = SUFFIXES | _SCALES | {"and", "or", "not", "north", "south", "east", "west", "new"}


def agrees(read: str, answer: str) -> bool:
    """Whether `read` names `answer`, give or take a title, a middle name or a unit.

    Values must be equal, and a span that lists the answer among others does not agree.
    """
    if (one := parse_date(read)) and (other := parse_date(answer)):
        return not one.precedes(other) and not other.precedes(one)
    if len({frozenset(_SIGN.findall(text)) for text in (read, answer)} - {frozenset()}) > 1:
        return False
    given, wanted = set(words(read)), set(words(answer))
    if _SPELT_NUMBER.fullmatch(read):
        return words(read) == words(answer)[:1] and not wanted & _SCALES
    if (one := parse_quantity(_EXTENT.sub("", read))) and (other := parse_quantity(answer)):
        if one.dimension == "count" and not other.dimension.startswith("count"):
            return given <= wanted
        return one.low == other.low and (one.dimension == other.dimension or given <= wanted)
    if wanted & _SMALL.keys() and not _small_numbers(wanted) <= _small_numbers(given):
        return False
    own, extra = distinctive_words(answer), given - wanted
    if not extra:
        return bool(given & own) and not (wanted - given) & _SCALES
    is_list = read.count(",") > answer.count(",") + 1
    # A capital shows that a noun is part of the name, as "State" in "Ohio State University".
    named = extra & set(words(" ".join(filter(str.istitle, read.split()))))
    is_other = wanted & CATEGORY_KINDS.keys() and named & CATEGORY_KINDS.keys()
    changed = is_list or is_other or extra & _CHANGING
    return own <= given and len(extra) <= _MOST_EXTRA and not changed


def _small_numbers(parts: set[str]) -> set[str]:
    return {_SMALL[part] for part in parts & _SMALL.keys()} | parts & set(_SMALL.values())
