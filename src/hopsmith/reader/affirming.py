"""Answering "are A and B both X?" and "do they have the same X?" by looking at each in turn.

A network trained on a few hundred such questions tells that they want yes or no, but not which.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from hopsmith.reader.decoding import Query, Reading
from hopsmith.reader.windows import known_title
from hopsmith.records import Titled
from hopsmith.text.breadth import is_demonym
from hopsmith.text.names import content_words, split_title, words

_SAME = re.compile(r"\bsame (?:(?:type|kind|sort)s? of )?([a-z]+)")
_NATION = frozenset("country countries nationality nationalities nation origin".split())
_OF_A_JOINT_KIND = re.compile(r"(?i)\b(?:both|and)\b")
_OF_ANOTHER_KIND = re.compile(r"\b(?:than|either|neither|not|different|before|after)\b")
_OPENING = re.compile(r".*?(?=\s(?:\(|(?:is|was|are|were)\b))")
_FRAME = frozenset("considered known located based type types kind kinds examples names".split())
_STEM = 5  # letters
# The rules' confidence. A word that only one paragraph has is often in the other as a synonym.
_SURE, _UNSURE = 0.85, 0.6


def affirmed(
    query: Query, reading: Reading, read: Callable[[list[Query]], list[Reading]]
) -> Reading:
    """`reading`, with its yes or no settled where the question is about two things alike."""
    question = query.question
    if reading.answer not in ("yes", "no") or len(query.paragraphs) != 2:
        return reading
    if _OF_ANOTHER_KIND.search(question) or not _OF_A_JOINT_KIND.search(question):
        return reading
    same = _SAME.search(question)
    holds = _share(same[1], query, read) if same else _both(query)
    if holds is None:
        return reading
    chance = _SURE if holds or same else _UNSURE
    return replace(reading, answer="yes" if holds else "no", probability=chance)


def _both(query: Query) -> bool | None:
    """Whether no word that is claimed of the two is said of only one."""
    named = {word for paragraph in query.paragraphs for word in words(_subject(paragraph))}
    claimed = set(map(_stem, content_words(query.question) - named - _FRAME))
    one, other = (claimed & set(map(_stem, words(" ".join(p[1])))) for p in query.paragraphs)
    return one == other if one or other else None


def _share(what: str, query: Query, read: Callable[[list[Query]], list[Reading]]) -> bool | None:
    """Whether the two have the same value of `what`."""
    if what in _NATION:
        one, other = (
            {w for w in words(" ".join(p[1][:1])) if is_demonym(w)} for p in query.paragraphs
        )
        if one and other:
            return bool(one & other)
    found = read([Query(f"What is the {what} of {_subject(p)}?", (p,)) for p in query.paragraphs])
    one, other = ({*content_words(reading.answer)} - {what} for reading in found)
    return one <= other or other <= one if one and other else None


def _subject(paragraph: Titled) -> str:
    """What a paragraph is about: its title or, with none, the words before its first verb."""
    opening = _OPENING.match(" ".join(paragraph[1]))
    return split_title(known_title(paragraph[0]))[0] or (opening[0] if opening else "")


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
