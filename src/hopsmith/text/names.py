"""Comparing names as strings."""

import re
import unicodedata
from functools import lru_cache

from spacy.lang.en.stop_words import STOP_WORDS

from hopsmith.text.lexicon import CATEGORY_KINDS

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
_QUALIFIER = re.compile(r"\s+\(([^()]*)\)$")
SUFFIXES = frozenset(("jr", "sr", "ii", "iii", "iv"))  # these tell a son from his father
_ARTICLES = ("the", "a", "an")


def unaccented(text: str) -> str:
    """`text` without its combining accents."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=1 << 14)
def words(text: str) -> tuple[str, ...]:
    """The words and numbers of `text`, folded for comparison. "3.5" stays one number."""
    return tuple(_WORD.findall(unaccented(text.replace("™", "")).casefold()))


def name_key(name: str) -> str:
    """A form that is equal for two spellings of one name."""
    parts = words(name)
    return " ".join(parts[1:] if len(parts) > 1 and parts[0] in _ARTICLES else parts)


def split_title(title: str) -> tuple[str, str]:
    """Part a title such as "Avatar (2009 film)" into its name and its qualifier."""
    match = _QUALIFIER.search(title)
    return (title[: match.start()], match[1]) if match else (title, "")


def content_words(text: str) -> frozenset[str]:
    """The words of `text` that carry meaning."""
    return frozenset(word for word in words(text) if word not in STOP_WORDS and word != "s")


def distinctive_words(name: str) -> frozenset[str]:
    """The words that tell `name` from others of its sort: "Yale", but not "University"."""
    own = {
        w for w in content_words(name) if w not in CATEGORY_KINDS and (len(w) > 1 or w.isdigit())
    }
    return frozenset(own or words(name))


def contains(text: str, name: str) -> bool:
    """Whether the words of `name` occur in `text`, together and in order."""
    return f" {name_key(name)} " in spaced(text)


@lru_cache(maxsize=1 << 12)
def spaced(text: str) -> str:
    """The words of `text`, with a space on either side of each."""
    return f" {' '.join(words(text))} "


def reveals(text: str, name: str) -> bool:
    """Whether `text` has most of the words that make up `name`. A shared surname is not enough."""
    own = distinctive_words(name)
    return 2 * len(own.intersection(words(text))) > len(own)


def is_short_form(short: str, full: str) -> bool:
    """Whether `short` can be a way to write the personal name `full`."""
    few, many = words(short), words(full)
    if not few or len(few) >= len(many):
        return False
    if len(few) == 1:
        return few[0] in (many[0], many[-1])
    if many[-1] in SUFFIXES and few[-1] != many[-1]:
        return False
    return set(few) <= set(many) and (few[-1] == many[-1] or few[0] == many[0])
