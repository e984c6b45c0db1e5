"""Joining the wordings of a chain's steps into one question."""

import re

from hopsmith.chains.narrowing import WORDINGS
from hopsmith.chains.ranking import qualifier
from hopsmith.generator.prompts import KNOWN, Task
from hopsmith.records import Candidate, Chain, Hop, Kind, Mention, Reasoning, Step
from hopsmith.text.lexicon import CATEGORY_KINDS
from hopsmith.text.names import words

_SUBJECT_CLAUSE = re.compile(
    r"(?:the|an?) (?P<noun>[a-z][\w -]*?) (?:who|that) (?P<rest>(?!\[|the |an? )[a-z].*)"
)
_DEFINED_WITH_YEAR = re.compile(r"(?:(?! is | was ).)* is an? (\d{4}) ")


def tasks(chain: Chain) -> list[tuple[Step, Task]]:
    """What the model must write for `chain`. A comparison or a date brings its own wording."""
    if chain.reasoning is Reasoning.COMPARISON:
        return []
    if _is_narrowed(chain):
        return [(chain.steps[0], Task.DESCRIBE)]
    last = Task.ASK if chain.reasoning is Reasoning.SEQUENCE else Task.DESCRIBE
    return [*((step, Task.DESCRIBE) for step in chain.steps[:-1]), (chain.steps[-1], last)]


def join(chain: Chain, phrases: list[str]) -> Candidate:
    """The question that `chain` makes, given a phrase for each of its `tasks`."""
    starts = [_in_question(start) for start in chain.starts]
    if chain.contrast:
        question = chain.contrast.question.format(
            *(_in_question(s, bare=True) for s in chain.starts)
        )
        phrases = [chain.contrast.step_question.format(KNOWN)] * len(chain.steps)
    elif _is_narrowed(chain):
        dated = f"{WORDINGS[chain.steps[-1].relation]} in {KNOWN}"
        member = phrases[0].partition(" ")[2].replace(KNOWN, starts[0])
        question = f"Which {member} {dated.replace(KNOWN, starts[1])}?"
        phrases = [phrases[0], f"{_asker(chain.answer)} {dated}?"]
    elif chain.reasoning is Reasoning.INTERSECTION:
        question = _intersect(phrases, starts, chain.answer)
    else:
        question = starts[0]
        for phrase in phrases:
            question = phrase.replace(KNOWN, question)
    hops = []
    for step, phrase in zip(chain.steps, phrases, strict=True):
        asking = phrase if phrase.endswith("?") else _as_question(phrase, step.target)
        hops.append(
            Hop(asking.replace(KNOWN, _in_question(step.known, bare=True)), name(step.target))
        )
    return Candidate(chain, question, name(chain.answer), tuple(hops), tuple(phrases))


def name(mention: Mention) -> str:
    """The entity's name as the evidence writes it, or its usual name where that is a part of it."""
    written = " ".join(mention.naming.text.split())
    if mention.entity.kind is Kind.TERM and words(written) == words(mention.entity.name):
        return mention.entity.name
    usual = mention.entity.name
    return usual if set(words(usual)) < set(words(written)) and len(words(usual)) > 1 else written


def _is_narrowed(chain: Chain) -> bool:
    return chain.steps[-1].known.entity.kind is Kind.DATE


def _in_question(mention: Mention, *, bare: bool = False) -> str:
    """The name with what a sentence needs around it: 'the film "Alien"', "the Unity Party"."""
    entity, text = mention.entity, name(mention)
    if entity.kind is Kind.WORK:
        if entity.name.startswith(f"{text}, "):  # the parse may end a title at its comma
            text = entity.name
        known = CATEGORY_KINDS.get(entity.category) is Kind.WORK
        known &= entity.category not in words(text)
        noun = entity.category.upper() if len(entity.category) == 2 else entity.category  # an EP
        *details, head = words(qualifier(mention)) or ("",)
        said = mention.naming.sentence
        rest = said.passage.slice(mention.naming.end, said.end) if not said.index else ""
        if details and head in CATEGORY_KINDS and set(details) <= set(words(said.text)):
            noun = qualifier(mention)
        elif entity.home == said.source and (year := _DEFINED_WITH_YEAR.match(rest)):
            noun = f"{year[1]} {noun}"  # many works share a title
        return f'the {noun} "{text}"' if known and not bare else f'"{text}"'
    is_sorted = entity.kind is not Kind.PLACE and CATEGORY_KINDS.get(entity.category) is entity.kind
    if is_sorted and len(words(text)) == 1 and not (bare or entity.article):
        return f"the {entity.category} {text}"  # one word alone could name anything
    return f"the {text}" if entity.article and words(text)[:1] != ("the",) else text


def _asker(wanted: Mention, noun: str = "person") -> str:
    if noun != "person":
        return f"Which {noun}"
    return "Who" if wanted.entity.kind is Kind.PERSON else "What"


def _as_question(description: str, wanted: Mention) -> str:
    """Turn "the band that released [X]" into "Which band released [X]?"."""
    if clause := _subject_clause(description):
        return f"{_asker(wanted, clause[0])} {clause[1]}?"
    return f"{_asker(wanted)} is {description}?"


def _subject_clause(description: str) -> tuple[str, str] | None:
    match = _SUBJECT_CLAUSE.fullmatch(description)
    return (match["noun"], match["rest"]) if match and " of " not in match["noun"] else None


def _intersect(descriptions: list[str], starts: list[str], wanted: Mention) -> str:
    """One question from two descriptions that are each true of several entities."""
    clauses = [clause for description in descriptions if (clause := _subject_clause(description))]
    if len(clauses) == len(descriptions):
        nouns, parts = zip(*clauses, strict=True)
        opening = _asker(wanted, nouns[0] if nouns[0] == nouns[1] else "person")
        frame = "{} and also {}"
    else:
        opening, parts, frame = f"{_asker(wanted)} is", tuple(descriptions), "both {} and {}"
    if parts[0] == parts[1] and parts[0].endswith(KNOWN):
        return f"{opening} {parts[0].replace(KNOWN, f'both {starts[0]} and {starts[1]}')}?"
    filled = (part.replace(KNOWN, start) for part, start in zip(parts, starts, strict=True))
    return f"{opening} {frame.format(*filled)}?"
