"""The entity graph of a corpus.

Its nodes are entities. Coreference edges tie each mention to its document's entity, synonym edges
tie those across documents, and dependency edges are the facts between mentions. Following the
first two kinds is free, so they are folded into the nodes, and each step crosses one fact.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from hopsmith.chains.synonyms import Synonyms
from hopsmith.records import Analysis, Entity, Kind, Mention, Passage, Sentence, Step
from hopsmith.text.lexicon import GENERIC_WORDS, SOLE_ROLES
from hopsmith.text.names import contains, content_words, name_key, words

_COMPASS = re.compile(r"(?:north|south|east|west|-)+")


class EntityGraph:
    """The steps that lead from and to each entity."""

    def __init__(self, analyses: Sequence[Analysis]) -> None:
        synonyms = Synonyms(analyses)
        self.sentences: dict[Passage, list[Sentence]] = defaultdict(list)
        self.mentions: dict[Sentence, list[Mention]] = defaultdict(list)
        self.naming: dict[str, list[Sentence]] = defaultdict(list)  # by name, namesakes and all
        steps = []
        for analysis in analyses:
            for sentence in analysis.sentences:
                self.sentences[sentence.passage].append(sentence)
            for mention in map(synonyms.resolve, analysis.mentions):
                self.mentions[mention.sentence].append(mention)
                self.naming[name_key(mention.entity.name)].append(mention.sentence)
            for fact in analysis.facts:
                first, second = map(synonyms.resolve, (fact.subject.mention, fact.object.mention))
                listed, relation = fact.object.listed, fact.relation
                step = Step(first, relation, second, False, listed, fact.distance, fact.transitive)
                steps.append(step)
                if not second.entity.kind.is_value:
                    listed = fact.subject.listed or _is_one_of_a_crowd(step)
                    steps.append(
                        replace(step, known=second, target=first, backward=True, listed=listed)
                    )
        steps = list(_keep_key_terms([step for step in steps if _joins_two_things(step)]))

        self._targets: dict[Hashable, set[Entity]] = defaultdict(set)
        for step in steps:
            self.fillers(step).add(step.target.entity)
        self.lists = [step for step in steps if step.listed]  # those that one sentence lists
        self.steps = [replace(s, listed=s.listed or len(self.fillers(s)) > 1) for s in steps]

        self.leaving: dict[Entity, list[Step]] = defaultdict(list)
        self.reaching: dict[Entity, list[Step]] = defaultdict(list)
        self.sources: dict[Entity, set[str]] = defaultdict(set)
        for step in self.steps:
            self.leaving[step.known.entity].append(step)
            self.sources[step.known.entity].add(step.sentence.source)
            if not step.target.entity.kind.is_value:
                self.reaching[step.target.entity].append(step)

    def siblings(self, step: Step) -> list[Mention]:
        """The targets that the step's own sentence lists together, its own among them."""
        return [m for m in self.mentions[step.sentence] if m.entity in self.fillers(step)]

    def occurs(self, mention: Mention, sentences: Sequence[Sentence]) -> bool:
        """Whether any of `sentences` speaks of the mention's entity, or holds its name."""
        if any(m.entity == mention.entity for s in sentences for m in self.mentions[s]):
            return True
        text = " ".join(sentence.text for sentence in sentences)
        return contains(text, mention.entity.name) or contains(text, mention.naming.text)

    def fillers(self, step: Step) -> set[Entity]:
        """Every entity that stands in the step's relation to its known entity, in any document."""
        kind = step.target.entity.kind  # "born in" has both a date and a place
        return self._targets[
            step.known.entity, step.relation, step.backward, kind.is_value and kind
        ]


def _is_one_of_a_crowd(step: Step) -> bool:
    """Whether a fact cannot single out its subject, as a person's town or a film's studio."""
    kinds = (step.known.entity.kind, step.target.entity.kind)
    relation = step.relation.split()
    if kinds == (Kind.PERSON, Kind.PLACE):
        return relation[0] not in SOLE_ROLES
    return kinds == (Kind.WORK, Kind.ORGANISATION) or any(map(_COMPASS.fullmatch, relation))


def _joins_two_things(step: Step) -> bool:
    """False of a loop, and of a generic name such as "the Court", unless a document defines it."""
    ends = (step.known.entity, step.target.entity)
    names = (end.name for end in ends if end.kind.is_named and not end.home and not end.quoted)
    return ends[0] != ends[1] and not any(content_words(name) <= GENERIC_WORDS for name in names)


def _keep_key_terms(steps: list[Step]) -> Iterator[Step]:
    """Drop steps from noun phrases that are not key terms.

    A key term has a document of its own, or is the subject of some fact and is in two sentences.
    """
    subjects = {step.known.entity for step in steps if not step.backward}
    sentences: dict[Entity, set[Sentence]] = defaultdict(set)
    for step in steps:
        sentences[step.known.entity].add(step.sentence)

    def is_key(entity: Entity) -> bool:
        if entity.kind is not Kind.TERM or entity.home:
            return True
        return entity in subjects and (len(sentences[entity]) > 1 or len(words(entity.name)) > 1)

    for step in steps:
        known, target = step.known.entity, step.target.entity
        can_answer = known.kind is Kind.TERM or len(words(target.name)) > 1
        can_start = target.kind is Kind.TERM and is_key(target)
        if (is_key(target) or can_answer) and (is_key(known) or can_start):
            yield step
