"""Tying what the generator chose to say for an open step back to the mentions of its sentence."""

import re
from collections.abc import Iterable
from dataclasses import replace

from hopsmith.records import Entity, Kind, Link, Mention, Step
from hopsmith.text.values import SPELT_NUMBERS

_CROWDS = Kind.ORGANISATION, Kind.PLACE, Kind.EVENT
_NUMBER = re.compile(rf"(?i)\d|\b(?:{'|'.join(SPELT_NUMBERS)})\b")


def close(step: Step, answer: str, mentions: Iterable[Mention]) -> Step | None:
    """`step`, leading to `answer`. `mentions` are those of its sentence.

    None unless the sentence has those very words once, and they cut through no name or value. None
    too where the answer is its document's topic, and the question is about a company or a place: a
    film's page names its studio, which has made many others.
    """
    sentence = step.sentence
    pattern = r"\s+".join(map(re.escape, answer.split()))
    places = list(re.finditer(rf"(?<![\w-]){pattern}(?![\w-])", sentence.text))
    if not answer or len(places) != 1:
        return None
    start, end = (sentence.start + offset for offset in places[0].span())
    kind = Kind.QUANTITY if _NUMBER.search(answer) else Kind.TERM
    target = Mention(Entity(answer, kind), sentence, start, end)
    for mention in (step.known, *mentions):
        if mention.end <= start or end <= mention.start:
            continue
        is_inside = start <= mention.start and mention.end <= end
        if not is_inside or mention.entity == step.known.entity or mention.link is Link.PRONOUN:
            return None
        if (mention.start, mention.end) == (start, end):
            target = mention
    is_topic = target.entity.home == sentence.source
    return None if is_topic and step.known.entity.kind in _CROWDS else replace(step, target=target)


def in_full(text: str, step: Step, mentions: Iterable[Mention]) -> str:
    """`text` with the full name of each other person whom it gives only a surname."""
    for mention in mentions:
        is_short = mention.link is Link.ALIAS and mention.entity.kind is Kind.PERSON
        if is_short and mention.entity != step.known.entity:
            bare = re.search(rf"(?<= ){re.escape(mention.text)}\b(?! [A-Z]|[/-])", text)
            if bare and text[: bare.start()].split()[-1].islower():
                text = text[: bare.start()] + mention.naming.text + text[bare.end() :]
    return text
