"""What the checks of wording look for in a step's phrase."""

import re
from collections.abc import Iterator

from hopsmith.chains.graph import EntityGraph
from hopsmith.generator.prompts import KNOWN
from hopsmith.records import Step

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
POST = re.compile(r"(\w+) (?:of|for|at) \[X\]")
YEAR = re.compile(r"\b\d{4}\b")
_SPECIFIC = re.compile(r"\b[^\W_a-z][\w.,]*")  # a name's word or a number


def anchored(graph: EntityGraph, step: Step, phrase: str) -> Iterator[tuple[Step, str]]:
    """The step and its phrase. A definition is taken as a clue from each name that it holds."""
    if KNOWN in phrase:
        yield step, phrase
        return
    for mention in graph.mentions[step.sentence]:
        if mention.entity.kind.is_named and (name := mention.naming.text) in phrase:
            facts = graph.leaving.get(mention.entity, ())
            listed = any(f.listed and f.target == step.known for f in facts)
            masked = re.sub(rf'(?:the )?"?{re.escape(name)}"?', KNOWN, phrase, count=1)
            yield Step(mention, "", step.known, listed=listed), masked


def specifics(phrase: str) -> list[str]:
    """The names and numbers that the generator wrote. The first word of a question is neither."""
    return [
        m[0]
        for m in _SPECIFIC.finditer(phrase.replace(KNOWN, " "))
        if m.start() and not m[0].islower()
    ]
