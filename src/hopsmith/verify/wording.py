"""Checks on a question's words. Each returns what is wrong, or None."""

import re
from itertools import pairwise

from hopsmith.chains.ranking import qualifier
from hopsmith.generator.critic import LEAST_CONFIDENCE
from hopsmith.generator.prompts import KNOWN
from hopsmith.records import Candidate, Kind, Reasoning, Step
from hopsmith.text.lexicon import (
    RELATIVES,
    SOLE_ROLES,
)
from hopsmith.text.names import content_words, distinctive_words, reveals, words
from hopsmith.verify.phrases import MONTHS, POST, YEAR, specifics

_LONGEST = 32  # words
_LONGEST_PHRASE, _LONGEST_STRANDED = 13, 8  # words
_PREPOSITIONS = frozenset("about after as at by during for from in of on to under with".split())
_AFTER_A_CLAUSE = 2  # words: "When was the band that released Tide formed?" is still clear
_AWAITS_A_VERB = re.compile(r"\b(?:did|does|do) \[X\]")  # its bare verb shows where the clue ends
_WRONG_ARTICLE = re.compile(r"\ba (?!eu|one|u[bnrst][aeiou])[aeiou]|\ban (?!h)[b-df-hj-np-tv-z]")
_NO_LONGER = r"\b(?:former|ex|then|retired|acting|deputy|vice|assistant)\W+(?:\S+ ){0,2}?"
_CLAUSE = re.compile(r"\b(?:that|who|whom|whose|which|where)\b")
_PARTICIPLE = re.compile(r"\wed (?:by|in) ")
_OPENING = re.compile(r"(?:\w+ )?(?:what|which|who|whom|whose|when|where|how)\b", re.IGNORECASE)
_MASK_MISUSED = re.compile(r"\b(?:the|an?) \[X\]|\[X\]['’-]|\[(?!X\])|(?<!\[X)\]", re.IGNORECASE)
_NO_NAME = re.compile(rf"\d.*|{MONTHS}|CEO|TV|US")
_COUNTED = re.compile(r"\b[Hh]ow many (?!people)(\w+)")
_ENDED = re.compile(r"\b(?:was married|divorce\w*|former (?:husband|wife)|ex-)\b")


def ill_formed(candidate: Candidate) -> str | None:
    """The question must be one short, whole question."""
    if not _OPENING.match(candidate.question) or not candidate.question.endswith("?"):
        return "it is not a question"
    if len(candidate.question.split()) > _LONGEST:
        return "it is too long to follow"
    for phrase in candidate.phrases:
        parts = words(phrase)
        if _MASK_MISUSED.search(phrase) or _WRONG_ARTICLE.search(phrase) or phrase.count('"') % 2:
            return f"its parts do not join at {phrase!r}"
        if len(parts) > _LONGEST_PHRASE or _is_tangled(parts):
            return f"{phrase!r} is hard to follow"
        if len(set(pairwise(parts))) < len(parts) - 1:
            return f"it repeats itself in {phrase!r}"
    if " is both " in candidate.question and any(map(_CLAUSE.search, candidate.phrases)):
        return "its two clues do not make one sentence"
    if candidate.chain.reasoning is Reasoning.SEQUENCE:
        clauses = 0
        for inner, outer in pairwise(candidate.phrases):
            clauses += bool(_CLAUSE.search(inner))
            after = words(outer.partition(KNOWN)[2])
            most = _AFTER_A_CLAUSE * (2 if _AWAITS_A_VERB.search(outer) else 1)
            trails = after and after[0] in _PREPOSITIONS and (clauses or _PARTICIPLE.search(inner))
            if (trails and after != ("from",)) or (clauses and len(after) > most):
                return "its last words could belong to either hop"
            if content_words(outer.partition(KNOWN)[2]) & content_words(inner):
                return "it says one word for both hops"
        if clauses > 1:
            return "one clause is buried in another"
    return None


def gives_away(candidate: Candidate) -> str | None:
    """Neither the answer nor a bridge may be in the question, unless it is an option to compare."""
    chain = candidate.chain
    own = {word for phrase in candidate.phrases for s in specifics(phrase) for word in words(s)}
    own |= set(words(qualifier(chain.starts[0]))) & set(words(candidate.question))
    own |= set(YEAR.findall(candidate.question))
    for hidden in () if chain.contrast else (chain.answer, *chain.bridges):
        names = [hidden.entity.name, hidden.naming.text]
        if hidden.entity.kind is Kind.QUANTITY:  # "How many votes" does not give away "500 votes"
            names = [re.sub(r"(?<=\w) [a-z ]+$", "", name) for name in names]
        if any(reveals(candidate.question, n) or own & distinctive_words(n) for n in names):
            return f"it gives away {hidden.entity.name!r}"
        if hidden.entity.kind is Kind.ROLE and _stems(candidate.question) & _stems(names[0]):
            return f"it hints at {hidden.entity.name!r}"
    return None


def ungrounded(candidate: Candidate) -> str | None:
    """Every name, number and unit must be in the evidence, and in the very step that uses it."""
    for step, phrase in zip(candidate.chain.steps, candidate.phrases, strict=True):
        stated = words(step.sentence.text)
        for item in (*specifics(phrase), *_COUNTED.findall(phrase)):
            if not set(words(item)) <= set(stated):
                return f"{item!r} is not in the evidence"
        *_, noun, last = ("", *step.relation.split())
        if last == "of" and not step.backward and f" {noun} of {KNOWN}" in phrase:
            return f"the evidence says that {step.known.entity.name!r} is the {noun}"
        if (kin := POST.search(phrase)) and kin[1] in RELATIVES and not _is_kin(kin[1], step):
            return f"the evidence gives {step.known.entity.name!r} no {kin[1]}"
        for role in sorted(SOLE_ROLES.intersection(words(phrase))):
            limited = re.search(rf"(?i){_NO_LONGER}{role}\b", step.sentence.text)
            if limited and not {words(limited[0])[0], "was"} & set(words(phrase)):
                return f"the evidence says {limited[0]!r}"
    return None


def skips_a_hop(candidate: Candidate) -> str | None:
    """Only a sequence's first clue may bring a name of its own, which could stand in for a hop."""
    for phrase in candidate.phrases[candidate.chain.reasoning is Reasoning.SEQUENCE :]:
        for word in specifics(phrase):
            if not _NO_NAME.fullmatch(word.rstrip(".,")):
                return f"{word!r} makes another hop needless"
    return None


def unlikely(candidate: Candidate) -> str | None:
    """The critic must give the question a fair chance."""
    low = candidate.confidence is not None and candidate.confidence < LEAST_CONFIDENCE
    return f"the critic gives it a chance of {candidate.confidence}" if low else None


def _is_kin(noun: str, step: Step) -> bool:
    """Whether the step's sentence tells of this family tie, and between things of one sort."""
    stated = {word.removesuffix("s") for word in words(step.sentence.text)}
    is_spouse = noun in ("husband", "wife")
    told = stated & {noun, *RELATIVES[noun]} or (is_spouse and "married" in stated)
    people = (end.entity.kind is Kind.PERSON for end in (step.known, step.target))
    ended = is_spouse and _ENDED.search(step.sentence.text)
    return bool(told) and len(set(people)) == 1 and not ended


def _stems(text: str) -> set[str]:
    return {word[:3] for word in content_words(text)}


def _is_tangled(parts: tuple[str, ...]) -> bool:
    """Whether a phrase ends in a preposition that is far from its object, or is there twice."""
    stranded = parts[-1] in _PREPOSITIONS
    twice = parts[0] in _PREPOSITIONS or "where" in parts[1:]
    return stranded and (len(parts) > _LONGEST_STRANDED or twice)
