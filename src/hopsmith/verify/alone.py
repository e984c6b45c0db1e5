"""Whether a question stands without its documents."""

import re

from spacy.language import Language
from spacy.tokens import Token

from hopsmith.chains.graph import EntityGraph
from hopsmith.generator.prompts import KNOWN
from hopsmith.records import Candidate, Entity, Kind, Link, Step
from hopsmith.text.lexicon import (
    CATEGORY_KINDS,
    LASTING_ROLES,
    SOLE_ROLES,
    usual_noun,
)
from hopsmith.text.view import STAND_IN
from hopsmith.verify.phrases import MONTHS, POST, YEAR, specifics

_DEICTIC = re.compile(
    r"\b(?:today|yesterday|tomorrow|tonight|ago|recent(?:ly)?|so far|now|here|above|below"
    r"|we|our|you|your|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|this|these|those"
    r"|same|other|another|latter|presumptive|incumbent|outgoing|upcoming|latest|newest|current|late"
    r"|(?:last|next|that|following|previous) (?:year|month|week|day|night|season)"
    rf"|(?:{MONTHS})(?!(?: \d\d?,?)? \d{{4}}))\b"
)
_BARE_WORK = re.compile(r"the (\w+) (?:\w+ed by|by|starring|featuring|that) ")
_BARE_WINNER = re.compile(
    r"the (?:(?:\w+ )?(?:winner|star|voice|rival|opponent|friend|colleague|client|student|ally"
    r"|cousin|niece|nephew|member) of|.* (?:won|received)) \[X\]"
)
_OF_EPISODES = re.compile(r"the (?:director|writer|producer|host) of \[X\]")
_TERM = re.compile(r"(?i)\b(?:from|since|until|between) (?:\w+,? ){0,2}\d{4}\b")
_ANCHORS = ("prep", "relcl", "acl", "appos", "compound", "nmod", "nummod", "poss")


def leans_on_context(graph: EntityGraph, nlp: Language, candidate: Candidate) -> str | None:
    """The question must mean the same to someone who has not seen the documents."""
    for step, phrase in zip(candidate.chain.steps, candidate.phrases, strict=True):
        if deictic := _DEICTIC.search(phrase):
            return f"{deictic[0]!r} means nothing outside the document"
        if _fits_many(phrase, step.known.entity) or _drops_the_term(phrase, step):
            return f"{phrase!r} needs a date to pick out one"
        for mention in graph.mentions[step.sentence]:
            short = mention.link is Link.ALIAS and mention.text in phrase
            if short and mention.naming.text not in phrase:
                return f"{mention.text!r} is not a full name"
        if candidate.chain.contrast is None:
            for token in nlp(_as_sentence(phrase)):
                if _dangles(token):
                    return f"'the {token.text}' means nothing outside the document"
    return None


def _fits_many(phrase: str, known: Entity) -> bool:
    """Whether a clue is "the film by" someone, "the winner of" or a series' "director", undated."""
    work = _BARE_WORK.match(phrase)
    is_work = work and CATEGORY_KINDS.get(work[1]) is Kind.WORK and known.kind is not Kind.WORK
    is_dated = specifics(phrase) or re.search(r"\d", known.name)
    in_turns = usual_noun(known.category) == "series" and _OF_EPISODES.fullmatch(phrase)
    return bool(is_work or in_turns or _BARE_WINNER.fullmatch(phrase)) and not is_dated


def _drops_the_term(phrase: str, step: Step) -> bool:
    """Whether a post that is held for a time is named without the years that the evidence gives."""
    post = POST.search(phrase)
    passes_on = (
        post and post[1] in SOLE_ROLES - LASTING_ROLES and step.target.entity.kind is Kind.PERSON
    )
    dated = YEAR.search(phrase) or YEAR.search(step.known.entity.name)
    return bool(passes_on and not dated and _TERM.search(step.sentence.text))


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
