"""Other ways to put a question, each with the same meaning.

These are rules, since the generator changes the meaning when it is made to start with given words:
"Where is [X] based?" comes out as "What is the place of birth of [X]?".
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from hopsmith.generator.joining import join
from hopsmith.records import Candidate, Reasoning

_X = r"\[X\]"
_EVENTS = {
    "born": "birth",
    "die": "death",
    "founded": "founding",
    "formed": "formation",
    "released": "release",
    "published": "publication",
    "opened": "opening",
}
_DOERS = {"directed": "director", "wrote": "writer", "founded": "founder", "produced": "producer"}
_ASPECTS = {"When|On what date": "date", "In wh(?:at|ich) year": "year"}
_OF_A_STEP = (
    *(
        (rf"(?:{asking}) (?:was|did) {_X} {verb}\?", f"What is the {aspect} of {noun} of [X]?")
        for asking, aspect in _ASPECTS.items()
        for verb, noun in _EVENTS.items()
    ),
    *((rf"Who {verb} {_X}\?", f"Who is the {noun} of [X]?") for verb, noun in _DOERS.items()),
    (rf"Where was {_X} born\?", "What is the birthplace of [X]?"),
    (rf"Where did {_X} die\?", "What is the place of death of [X]?"),
    (rf"Where (is|was) {_X} located\?", r"What \1 the location of [X]?"),
    (rf"How long (is|was) {_X}\?", r"What \1 the length of [X]?"),
    (rf"Who (is|was) (the [\w ]+ of {_X})\?", r"What \1 the name of \2?"),
    (rf"What (is|was) the nationality of {_X}\?", r"What nationality \1 [X]?"),
    (rf"In (wh(?:at|ich) \w+) (is|was) {_X} (\w+)\?", r"[X] \2 \3 in \1?"),
    (rf"Where (is|was) {_X} (\w+)\?", r"[X] \1 \2 where?"),
    (rf"When was {_X} (\w+)\?", r"[X] was \1 when?"),
    (rf"Who (\w+ed) {_X}\?", r"[X] was \1 by whom?"),
    (r"In wh(?:at|ich) year (.+)", r"What year \1"),
    (r"(In|On|At|For) what (.+)", r"\1 which \2"),
    (r"(In|On|At|For) which (.+)", r"\1 what \2"),
    (r"Which (?!is|was|of)(.+)", r"What \1"),
)
_OPTIONS = r", \{0\} or \{1\}\?"
_OF_A_COMPARISON = (
    (rf"W(.+){_OPTIONS}", r"Between {0} and {1}, w\1?"),
    (rf"W(.+){_OPTIONS}", r"Out of {0} and {1}, w\1?"),
    (rf"(.+){_OPTIONS}", r"\1: {0} or {1}?"),
    (rf"(.+) first{_OPTIONS}", r"\1 earlier, {0} or {1}?"),
)


def rewordings(candidate: Candidate) -> list[str]:
    """The question itself, then its other wordings."""
    chain, phrases = candidate.chain, list(candidate.phrases)
    others: list[Candidate] = []
    if chain.contrast:
        frames = _applied(_OF_A_COMPARISON, chain.contrast.question)
        contrasts = (replace(chain.contrast, question=frame) for frame in frames)
        others += (join(replace(chain, contrast=contrast), []) for contrast in contrasts)
    elif chain.reasoning is Reasoning.SEQUENCE:
        others += (join(chain, [*phrases[:-1], last]) for last in _applied(_OF_A_STEP, phrases[-1]))
    return [candidate.question, *(o.question[0].upper() + o.question[1:] for o in others)]


def _applied(rules: tuple[tuple[str, str], ...], text: str) -> Iterator[str]:
    return (match.expand(new) for old, new in rules if (match := re.fullmatch(old, text)))
