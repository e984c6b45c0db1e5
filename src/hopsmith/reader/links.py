"""What the words alone say about whether a paragraph is the next hop."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from hopsmith.reader.windows import known_title
from hopsmith.records import Titled
from hopsmith.text.names import content_words, name_key, spaced, split_title

CLUES, PROGRESS = 18, 7  # how many numbers `clues` and `progress` give
_NAME = re.compile(r"\b[^\W_a-z]\w*")  # a word with a capital, or a number


@dataclass(frozen=True, slots=True)
class Profile:
    """A text's words, folded. `phrases` has them all in order, and `subject` is its bare title."""

    words: frozenset[str]
    names: frozenset[str]
    phrases: str
    subject: str = ""
    subject_words: frozenset[str] = frozenset()
    qualifier: frozenset[str] = frozenset()

    @classmethod
    def of(cls, paragraph: Titled) -> Self:
        """The profile of a paragraph. A question is one with no title."""
        title = known_title(paragraph[0])
        subject, qualifier = split_title(title)
        text = " ".join((title, *paragraph[1]))
        return cls(
            content_words(text),
            content_words(" ".join(_NAME.findall(text))),
            spaced(text),
            name_key(subject),
            content_words(subject),
            content_words(qualifier),
        )

    def mentions(self, other: Profile) -> bool:
        """Whether this text has the whole of the other's subject."""
        return bool(other.subject) and f" {other.subject} " in self.phrases


def clues(question: Profile, chosen: Sequence[Profile], candidate: Profile) -> list[float]:
    """How `candidate` bears on the question, and on the paragraphs that are already `chosen`."""
    seen = frozenset[str]().union(*(profile.words for profile in chosen))
    names = frozenset[str]().union(*(profile.names for profile in chosen))
    others = [profile for profile in chosen if profile.subject != candidate.subject]
    subject, asked = candidate.subject_words, question.mentions(candidate)
    return [
        bool(candidate.subject),
        asked,
        asked and not any(f" {candidate.subject} " in f" {p.subject} " for p in chosen),
        _share(subject, question.words),
        _share(candidate.qualifier, question.words | seen),
        _share(question.words, candidate.words),
        _share(question.names, candidate.names),
        _share(question.words, candidate.words - seen),
        _share(question.names, candidate.names - seen),
        _share(question.words - seen, candidate.words),
        bool(chosen),
        any(profile.mentions(candidate) for profile in others),
        any(profile.mentions(candidate) for profile in others) and not asked,
        _share(subject, seen - question.words) if others else 0.0,
        any(candidate.mentions(profile) for profile in others),
        any(profile.subject_words & subject for profile in others),
        math.log1p(len(candidate.names & names - question.words)) / 2,
        _share(candidate.words, seen),
    ]


def progress(question: Profile, chosen: Sequence[Profile]) -> list[float]:
    """How much of the question the `chosen` paragraphs cover, and how many they are."""
    seen = frozenset[str]().union(*(profile.words for profile in chosen))
    return [
        _share(question.words, seen),
        _share(question.names, seen),
        math.log1p(len(question.words)) - 2,
        *(min(len(chosen), 4) == count for count in (1, 2, 3, 4)),
    ]


def _share(wanted: frozenset[str], present: frozenset[str]) -> float:
    return len(wanted & present) / max(len(wanted), 1)
