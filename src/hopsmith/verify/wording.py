"""Checks on a question's words. Each returns what is wrong, or None."""

import re
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Token

from hopsmith.generator.prompts import KNOWN
from hopsmith.records import Candidate, Link, Mention, Reasoning
from hopsmith.text.lexicon import CATEGORY_KINDS
from hopsmith.text.names import content_words, distinctive_words, reveals, words
from hopsmith.text.view import STAND_IN

_LONGEST = 32  # words
_OPENING = re.compile(r"(?:\w+ )?(?:what|which|who|whom|whose|when|where|how)\b", re.IGNORECASE)
_MASK_MISUSED = re.compile(r"\b(?:the|an?) \[X\]|\[X\]['’-]|\[(?!X\])|(?<!\[X)\]", re.IGNORECASE)
_SPECIFIC = re.compile(r"\b[^\W_a-z][\w.,]*")  # a name's word or a number
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_DEICTIC = re.compile(
    r"\b(?:today|yesterday|tomorrow|tonight|ago|recent(?:ly)?|now|here|above|below|we|our|you|your"
    r"|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|this|these|those|same|other|another|latter"
    r"|(?:last|next|that|following|previous) (?:year|month|week|day|night|season)"
    rf"|(?:{_MONTHS})(?!(?: \d\d?,?)? \d{{4}}))\b"
)
_ANCHORS = ("prep", "relcl", "acl", "appos", "compound", "nmod", "nummod", "poss")


def ill_formed(candidate: Candidate) -> str | None:
    """The question must be one short, whole question."""
    if not _OPENING.match(candidate.question) or not candidate.question.endswith("?"):
        return "it is not a question"
    if len(candidate.question.split()) > _LONGEST:
        return "it is too long to follow"
    for phrase in candidate.phrases:
        parts = words(phrase)
        if _MASK_MISUSED.search(phrase) or phrase.count('"') % 2:
            return f"its parts do not join at {phrase!r}"
        if len(set(pairwise(parts))) < len(parts) - 1:
            return f"it repeats itself in {phrase!r}"
    inner = candidate.phrases[1:-1] if candidate.chain.reasoning is Reasoning.SEQUENCE else ()
    if any(not phrase.endswith(KNOWN) for phrase in inner):
        return "one clause is buried in another"
    return None


def gives_away(candidate: Candidate) -> str | None:
    """Neither the answer nor a bridge may be in the question, unless it is an option to compare."""
    chain = candidate.chain
    own = frozenset().union(*map(content_words, candidate.phrases)) - {"x"}
    for hidden in () if chain.contrast else (chain.answer, *chain.bridges):
        names = (hidden.entity.name, hidden.naming.text)
        if any(reveals(candidate.question, n) or own & distinctive_words(n) for n in names):
            return f"it gives away {hidden.entity.name!r}"
    return None


def ungrounded(candidate: Candidate) -> str | None:
    """Every name and number must be in the evidence, and in the very step that uses it."""
    for step, phrase in zip(candidate.chain.steps, candidate.phrases, strict=True):
        stated = words(step.sentence.text)
        for item in _specifics(phrase):
            if not set(words(item)) <= set(stated):
                return f"{item!r} is not in the evidence"
    return None


def skips_a_hop(candidate: Candidate) -> str | None:
    """A later step may not bring a name of its own, which could identify the bridge by itself."""
    if candidate.chain.reasoning is Reasoning.SEQUENCE:
        for phrase in candidate.phrases[1:]:
            if names := [item for item in _specifics(phrase) if not item[0].isdigit()]:
                return f"{' '.join(names)!r} makes an earlier hop needless"
    return None


def leans_on_context(candidate: Candidate, nlp: Language, mentions: list[Mention]) -> str | None:
    """The question must mean the same to someone who has not seen the documents.

    `mentions` are those of the steps' sentences.
    """
    for phrase in candidate.phrases:
        if deictic := _DEICTIC.search(phrase):
            return f"{deictic[0]!r} means nothing outside the document"
        for mention in mentions:
            short = mention.link is Link.ALIAS and mention.text in phrase
            if short and mention.naming.text not in phrase:
                return f"{mention.text!r} is not a full name"
        if candidate.chain.contrast is None:
            for token in nlp(_as_sentence(phrase)):
                if _dangles(token):
                    return f"'the {token.text}' means nothing outside the document"
    return None


def _specifics(phrase: str) -> list[str]:
    """The names and numbers that the generator wrote. The first word of a question is neither."""
    return [
        m[0]
        for m in _SPECIFIC.finditer(phrase.replace(KNOWN, " "))
        if m.start() and not m[0].islower()
    ]


def _as_sentence(phrase: str) -> str:
    filled = phrase.replace(KNOWN, STAND_IN)
    return filled if filled.endswith("?") else f"This is {filled}."


def _dangles(noun: Token) -> bool:
    """Whether `noun` is a bare "the attack", which only the document can explain."""
    if noun.pos_ != "NOUN" or not any(child.lower_ == "the" for child in noun.lefts):
        return False
    following = noun.doc[noun.i + 1 : noun.i + 2]
    anchored = any(c.dep_ in _ANCHORS or c.tag_ == "JJS" for c in noun.children)
    continues = any(
        t.lower_ in ("of", "that", "who", "where") or t.tag_ in ("VBN", "VBG") for t in following
    )
    is_place_type = noun.lower_ in CATEGORY_KINDS and any(t.pos_ == "PROPN" for t in following)
    return not (anchored or continues or is_place_type or noun.dep_ == "attr")
