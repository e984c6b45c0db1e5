"""Checks on a question's words. Each returns what is wrong, or None."""

import re
from itertools import pairwise

from spacy.language import Language
from spacy.tokens import Token

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.ranking import qualifier
from hopsmith.generator.critic import LEAST_CONFIDENCE
from hopsmith.generator.prompts import KNOWN
from hopsmith.records import Candidate, Entity, Kind, Link, Reasoning, Step
from hopsmith.text.lexicon import (
    CATEGORY_KINDS,
    LASTING_ROLES,
    RELATIVES,
    SOLE_ROLES,
    usual_noun,
)
from hopsmith.text.names import content_words, distinctive_words, reveals, words
from hopsmith.text.view import STAND_IN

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
_SPECIFIC = re.compile(r"\b[^\W_a-z][\w.,]*")  # a name's word or a number
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_NO_NAME = re.compile(rf"\d.*|{_MONTHS}|CEO|TV|US")
_DEICTIC = re.compile(
    r"\b(?:today|yesterday|tomorrow|tonight|ago|recent(?:ly)?|so far|now|here|above|below"
    r"|we|our|you|your|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|this|these|those"
    r"|same|other|another|latter|presumptive|incumbent|outgoing|upcoming|latest|newest|current|late"
    r"|(?:last|next|that|following|previous) (?:year|month|week|day|night|season)"
    rf"|(?:{_MONTHS})(?!(?: \d\d?,?)? \d{{4}}))\b"
)
_COUNTED = re.compile(r"\b[Hh]ow many (?!people)(\w+)")
_BARE_WORK = re.compile(r"the (\w+) (?:\w+ed by|by|starring|featuring|that) ")
_BARE_WINNER = re.compile(
    r"the (?:(?:\w+ )?(?:winner|star|voice|rival|opponent|friend|colleague|client|student|ally"
    r"|cousin|niece|nephew|member) of|.* (?:won|received)) \[X\]"
)
_ENDED = re.compile(r"\b(?:was married|divorce\w*|former (?:husband|wife)|ex-)\b")
_OF_EPISODES = re.compile(r"the (?:director|writer|producer|host) of \[X\]")
_POST = re.compile(r"(\w+) (?:of|for|at) \[X\]")
_YEAR = re.compile(r"\b\d{4}\b")
_TERM = re.compile(r"(?i)\b(?:from|since|until|between) (?:\w+,? ){0,2}\d{4}\b")
_ANCHORS = ("prep", "relcl", "acl", "appos", "compound", "nmod", "nummod", "poss")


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
    own = {word for phrase in candidate.phrases for s in _specifics(phrase) for word in words(s)}
    own |= set(words(qualifier(chain.starts[0]))) & set(words(candidate.question))
    own |= set(_YEAR.findall(candidate.question))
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
        for item in (*_specifics(phrase), *_COUNTED.findall(phrase)):
            if not set(words(item)) <= set(stated):
                return f"{item!r} is not in the evidence"
        *_, noun, last = ("", *step.relation.split())
        if last == "of" and not step.backward and f" {noun} of {KNOWN}" in phrase:
            return f"the evidence says that {step.known.entity.name!r} is the {noun}"
        if (kin := _POST.search(phrase)) and kin[1] in RELATIVES and not _is_kin(kin[1], step):
            return f"the evidence gives {step.known.entity.name!r} no {kin[1]}"
        for role in sorted(SOLE_ROLES.intersection(words(phrase))):
            limited = re.search(rf"(?i){_NO_LONGER}{role}\b", step.sentence.text)
            if limited and not {words(limited[0])[0], "was"} & set(words(phrase)):
                return f"the evidence says {limited[0]!r}"
    return None


def skips_a_hop(candidate: Candidate) -> str | None:
    """Only a sequence's first clue may bring a name of its own, which could stand in for a hop."""
    for phrase in candidate.phrases[candidate.chain.reasoning is Reasoning.SEQUENCE :]:
        for word in _specifics(phrase):
            if not _NO_NAME.fullmatch(word.rstrip(".,")):
                return f"{word!r} makes another hop needless"
    return None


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


def _fits_many(phrase: str, known: Entity) -> bool:
    """Whether a clue is "the film by" someone, "the winner of" or a series' "director", undated."""
    work = _BARE_WORK.match(phrase)
    is_work = work and CATEGORY_KINDS.get(work[1]) is Kind.WORK and known.kind is not Kind.WORK
    is_dated = _specifics(phrase) or re.search(r"\d", known.name)
    in_turns = usual_noun(known.category) == "series" and _OF_EPISODES.fullmatch(phrase)
    return bool(is_work or in_turns or _BARE_WINNER.fullmatch(phrase)) and not is_dated


def _drops_the_term(phrase: str, step: Step) -> bool:
    """Whether a post that is held for a time is named without the years that the evidence gives."""
    post = _POST.search(phrase)
    passes_on = (
        post and post[1] in SOLE_ROLES - LASTING_ROLES and step.target.entity.kind is Kind.PERSON
    )
    dated = _YEAR.search(phrase) or _YEAR.search(step.known.entity.name)
    return bool(passes_on and not dated and _TERM.search(step.sentence.text))


def _is_tangled(parts: tuple[str, ...]) -> bool:
    """Whether a phrase ends in a preposition that is far from its object, or is there twice."""
    stranded = parts[-1] in _PREPOSITIONS
    twice = parts[0] in _PREPOSITIONS or "where" in parts[1:]
    return stranded and (len(parts) > _LONGEST_STRANDED or twice)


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
