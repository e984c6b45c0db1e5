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
# A word that a paragraph lacks is often there as a synonym, and a step's wording is only a guess.
_SURE, _UNSURE = 0.85, 0.6

type Verdict = tuple[bool, float]  # whether the claim holds, and the rule's confidence
type Read = Callable[[list[Query]], list[Reading]]


def affirmed(query: Query, reading: Reading, read: Read) -> Reading:
    """`reading`, with its yes or no settled where the question is about two things alike."""
    if reading.answer not in ("yes", "no") or len(query.paragraphs) != 2:
        return reading
    question, subjects = query.question, set(map(_subject, query.paragraphs))
    named = len(subjects) == 2 and all(
        content_words(question) & content_words(subject) for subject in subjects
    )
    if not named or _OF_ANOTHER_KIND.search(question) or not _OF_A_JOINT_KIND.search(question):
        return reading
    same = _SAME.search(question)
    if not (verdict := _share(same[1], query, read) if same else _both(query)):
        return reading
    return replace(reading, answer="yes" if verdict[0] else "no", probability=verdict[1])


def _both(query: Query) -> Verdict | None:
    """A claimed word that is said of only one makes a no, as does a nationality said of neither."""
    named = {word for paragraph in query.paragraphs for word in words(_subject(paragraph))}
    claims = content_words(query.question) - named - _FRAME
    claimed, nations = set(map(_stem, claims)), set(map(_stem, filter(is_demonym, claims)))
    one, other = (claimed & set(map(_stem, words(" ".join(p[1])))) for p in query.paragraphs)
    if not one | other:
        return None
    holds = one == other and nations <= one
    return holds, _SURE if holds and one == claimed else _UNSURE


def _share(what: str, query: Query, read: Read) -> Verdict | None:
    """Whether the two have the same value of `what`."""
    if what in _NATION:
        one, other = (set(filter(is_demonym, words(p[1][0]))) for p in query.paragraphs)
        if one and other:
            return bool(one & other), _SURE
    found = read([Query(f"What is the {what} of {_subject(p)}?", (p,)) for p in query.paragraphs])
    one, other = ({*content_words(reading.answer)} - {what} for reading in found)
    return (one <= other or other <= one, _UNSURE) if one and other else None


def _subject(paragraph: Titled) -> str:
    """What a paragraph is about: its title or, with none, the words before its first verb."""
    opening = _OPENING.match(" ".join(paragraph[1]))
    return split_title(known_title(paragraph[0]))[0] or (opening[0] if opening else "")


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
