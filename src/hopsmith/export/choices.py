"""Options for multiple choice. Where an option might be right too, it is not offered."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import Self

from hopsmith.chains.graph import EntityGraph
from hopsmith.records import Document, Entity, Kind, Mention, Passage, Reasoning, Record
from hopsmith.text.analysis import analyse
from hopsmith.text.breadth import breadth, is_demonym
from hopsmith.text.names import contains, distinctive_words, name_key, spaced, words
from hopsmith.text.parsing import load_pipeline, parse_cache
from hopsmith.text.values import parse_date, parse_quantity

WRONG_OPTIONS = 3
_HAVE_SYNONYMS = (Kind.ROLE, Kind.TERM)  # a novelist is a writer too, and no parse can tell


class Choices:
    """Draws wrong options from the mentions of one corpus."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._by_sentence: dict[str, list[Mention]] = defaultdict(list)
        self._by_kind: dict[Kind, dict[str, Entity]] = defaultdict(dict)
        self._cues: dict[Entity, set[tuple[str, ...]]] = defaultdict(set)
        self._sources: dict[Entity, set[str]] = defaultdict(set)
        named: dict[Passage, set[str]] = defaultdict(set)
        for mention in mentions:
            entity = mention.entity
            self._by_sentence[mention.sentence.text].append(mention)
            self._by_kind[entity.kind].setdefault(name_key(entity.name), entity)
            self._cues[entity].add(_cue(mention))
            self._sources[entity].add(mention.sentence.source)
            named[mention.sentence.passage].add(entity.name)
        self._passages = [_folded(p.title, p.text, *sorted(names)) for p, names in named.items()]

    @classmethod
    def parse(cls, documents: Sequence[Document], pipeline: str | Path | None) -> Self:
        """Find the mentions of `documents` with a spaCy pipeline, or with the shipped one."""
        nlp = load_pipeline(pipeline)
        graph = EntityGraph(list(analyse(documents, nlp, parse_cache(nlp))))
        targets = (step.target for step in graph.steps)  # life dates are only among these
        return cls(chain(*graph.mentions.values(), targets))

    def options(self, record: Record, seed: int) -> tuple[str, ...]:
        """The answer among wrong options, shuffled. Empty where no option is safely wrong."""
        random = Random(f"{seed} {record.id}")
        is_comparison = record.reasoning is Reasoning.COMPARISON
        wrong = _other_option(record) if is_comparison else self._wrong(record, random)
        return tuple(random.sample([record.answer, *wrong], len(wrong) + 1)) if wrong else ()

    def _wrong(self, record: Record, random: Random) -> list[str]:
        stated = [m for item in record.evidence for m in self._by_sentence.get(item.text, ())]
        key = name_key(record.answer)
        found = next((m for m in stated if key in map(name_key, (m.text, m.entity.name))), None)
        if found is None or found.entity.kind in _HAVE_SYNONYMS:
            return []
        answer, candidates = found.entity, self._likeliest(found, random)
        related = self._related(record, [mention.entity for mention in stated], answer)
        chosen = [record.answer]
        for name in (entity.name for entity in candidates):
            apart = all(_are_apart(name, other, answer.kind) for other in chosen)
            if apart and f" {name_key(name)} " not in related:
                chosen.append(name)
            if len(chosen) > WRONG_OPTIONS:
                break
        return chosen[1:]

    def _likeliest(self, answer: Mention, random: Random) -> list[Entity]:
        """The entities of the answer's kind. Those that the documents treat like it come first."""
        cue, category, ending = _cue(answer), answer.entity.category, words(answer.text)[-1:]

        def likeness(entity: Entity) -> float:
            return (
                3 * (bool(category) and entity.category == category)  # films with films
                + 2 * (cue in self._cues[entity])  # birthplaces with birthplaces
                + (words(entity.name)[-1:] == ending)  # universities with universities
                + (bool(entity.home) or len(self._sources[entity]) > 1)  # not a slip of the parser
                + random.random()
            )

        return sorted(self._by_kind[answer.entity.kind].values(), key=likeness, reverse=True)

    def _related(self, record: Record, stated: Iterable[Entity], answer: Entity) -> str:
        """All that the corpus says of the things on the chain. Any name in it might be right."""
        asked = _folded(record.question, *record.bridges)
        subjects = [e.name for e in stated if not e.kind.is_value and contains(asked, e.name)]
        subjects += [*record.bridges, *(() if answer.kind.is_value else (answer.name,))]
        keys = {f" {name_key(subject)} " for subject in subjects}
        own = (sentence for _, sentences in record.context for sentence in sentences)
        speaking = (passage for passage in self._passages if any(key in passage for key in keys))
        return "".join((asked, _folded(*own), *speaking))


def _cue(mention: Mention) -> tuple[str, ...]:
    """The two words before a mention, such as "born in"."""
    return words(mention.sentence.passage.slice(mention.sentence.start, mention.start))[-2:]


def _folded(*texts: str) -> str:
    return spaced(" ".join(texts))


def _are_apart(one: str, other: str, kind: Kind) -> bool:
    """Whether the two are written alike, and certainly do not mean the same or overlap."""
    if kind in (Kind.DATE, Kind.QUANTITY):
        parse = parse_date if kind is Kind.DATE else parse_quantity
        first, second = parse(one), parse(other)
        if first is None or second is None:
            return False
        alike = kind is Kind.QUANTITY or len(words(one)) == len(words(other))
        return alike and (first.precedes(second) or second.precedes(first))
    if kind is Kind.NATIONALITY:
        return is_demonym(one) and is_demonym(other) and name_key(one) != name_key(other)
    if kind is not Kind.PERSON and (breadth(one) is None or breadth(one) != breadth(other)):
        return False
    abbreviated = _initials(one) == _letters(other) or _initials(other) == _letters(one)
    return not abbreviated and distinctive_words(one).isdisjoint(distinctive_words(other))


def _initials(name: str) -> str:
    return "".join(word[0] for word in name.removeprefix("The ").split() if word[0].isupper())


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name))


def _other_option(record: Record) -> list[str]:
    """The option that a comparison names beside its answer, written as the answer is."""
    key = name_key(record.answer)
    for options in _named_options(record):
        others = [option for option in options if name_key(option) != key]
        if len(others) == 1:
            return [re.sub(r'^the |^"(.*)"$', r"\1", others[0])]
    return []


def _named_options(record: Record) -> Iterator[tuple[str, str]]:
    """Each way to read "..., A or B?" that fits the hops. A name may hold a comma, or an "or"."""
    text = record.question.removesuffix("?")
    for comma in re.finditer(", ", text):
        listed = text[comma.end() :]
        for joint in re.finditer(" or ", listed):
            options = listed[: joint.start()], listed[joint.end() :]
            if all(any(contains(hop.question, o) for hop in record.hops) for o in options):
                yield options
