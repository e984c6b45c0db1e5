"""Putting a clue into a question, or before it where a reader would lose the thread."""

import re
from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from spacy.lang.en.stop_words import STOP_WORDS

from hopsmith.generator.prompts import KNOWN
from hopsmith.text.lexicon import PREPOSITIONS
from hopsmith.text.names import words

CLAUSE = re.compile(r"\b(?:that|who|whom|whose|which|where)\b")
_PARTICIPLE = re.compile(r"\wed (?:by|in) ")
_AWAITS_A_VERB = re.compile(r"\b(?:did|does|do) \[X\]")  # its bare verb shows where the clue ends
_AFTER_A_CLAUSE = 2  # words: "When was the band that released Tide formed?" is still clear
_LONGEST_BURIED = 9  # words of a clue that has more of the question after it
_ENDS_A_NOUN = (STOP_WORDS | PREPOSITIONS | {KNOWN}) - {"former", "first", "used", "made", "name"}
_VERBAL = re.compile(
    r"[a-z]+(?:ed|ing|ble)|(?:kn|sh|gr|fl|thr)own|(?:b|sw|w)orn|(?:writt|giv|tak|chos|driv|stol)en"
    r"|(?:b|br|f|s)ought|built|caught|drawn|found|held|hit|kept|led|left|lost|made|paid|run|seen"
    r"|sent|set|shot|sold|struck|won"
)
_WEAK_NOUNS = ("mate", "leader", "member", "lead", "agent", "holder", "star")
_AGREEING = re.compile(r"\b(?:is|was|does|has|(?P<plural>are|were|do|have)) \[X\]")
_PLURALS = ("people", "staff", "men", "women", "children")
_SINGULARS = ("ss", "us", "is", "series", "species")


def nest(clues: Sequence[str], asking: str, start: str) -> str:
    """The question, in which each phrase's [X] is the one before, and the first's is `start`."""
    whole = reduce(lambda inner, outer: outer.replace(KNOWN, inner), clues, start)
    if noun := noun_to_repeat(clues, asking):
        pointer = f"{'these' if _is_plural(noun) else 'this'} {noun}"
        return f"Consider {whole.removesuffix('.')}. {asking.replace(KNOWN, pointer)}"
    return asking.replace(KNOWN, whole)


def noun_to_repeat(clues: Sequence[str], asking: str) -> str:
    """The noun of a lone clue that needs a sentence of its own. Empty if it needs or has none."""
    is_needed = len(clues) == 1 and is_unclear(clues[0], asking)
    return _noun(clues[0]) if is_needed and KNOWN not in asking.split()[0] else ""


def disagrees(clue: str, asking: str) -> bool:
    """Whether the clue is of one thing and the question's verb of several, or the reverse."""
    verb, noun = _AGREEING.search(asking), _noun(clue)
    return bool(verb and noun) and _is_plural(noun) != bool(verb and verb["plural"])


def is_of_several(clue: str) -> bool:
    """Whether the noun that heads `clue` is plainly a plural."""
    return _is_plural(_noun(clue))


def _is_plural(noun: str) -> bool:
    return noun in _PLURALS or (noun.endswith("s") and not noun.endswith(_SINGULARS))


def _noun(clue: str) -> str:
    """The noun that heads `clue`, if that is plain. A weak one brings a word: "running mate"."""
    parts = clue.split()[1:]
    end = next((n for n, part in enumerate(parts) if n and part in _ENDS_A_NOUN), 0)
    if not end:
        return ""
    own, following = parts[:end], parts[end]
    if not CLAUSE.fullmatch(following):
        first = (n for n, part in enumerate(own) if n and _VERBAL.fullmatch(part))
        own = own[: next(first, end)]
        if following not in PREPOSITIONS and len(own) == end:
            return ""
    *modifiers, noun = own
    if any(one.islower() and other[0].isupper() for one, other in pairwise(own[-3:])):
        return ""  # "the tool TTS uses"
    is_compound = modifiers and noun in _WEAK_NOUNS and modifiers[-1] not in STOP_WORDS
    is_plain = noun.isalpha() and noun.islower() and noun not in STOP_WORDS
    return " ".join(own[-2 if is_compound else -1 :]) if is_plain else ""


def is_unclear(clue: str, asking: str) -> bool:
    """Whether the words after the clue could belong to it, or come too late to be followed."""
    after, has_clause = words(asking.partition(KNOWN)[2]), bool(CLAUSE.search(clue))
    if after and len(words(clue)) > _LONGEST_BURIED:
        return True
    most = _AFTER_A_CLAUSE * (2 if _AWAITS_A_VERB.search(asking) else 1)
    trails = after and after[0] in PREPOSITIONS and (has_clause or _PARTICIPLE.search(clue))
    return bool(trails and after != ("from",)) or (has_clause and len(after) > most)
