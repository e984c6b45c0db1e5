"""Tying names, aliases, pronouns and phrases like "the film" to entities.

A wrong link makes a wrong question, so each rule gives up where it has two candidates.
"""

import re
from dataclasses import dataclass, field

from spacy.tokens import Span, Token

from hopsmith.records import Entity, Kind, Link, Mention, Sentence
from hopsmith.text.lexicon import CATEGORY_KINDS, PRONOUN_GENDERS, RELATIVES, usual_noun
from hopsmith.text.names import is_short_form, name_key, words
from hopsmith.text.spans import Found
from hopsmith.text.syntax import SUBJECTS, children, describing_noun, subject_of, takes_article
from hopsmith.text.topic import Topic
from hopsmith.text.view import View

_ACRONYM = re.compile(r"\s*\(([A-Z][A-Z&.]{1,9})\)")


@dataclass(slots=True)
class _Scene:
    """The entities of one sentence so far, and its main subject."""

    entities: list[Entity] = field(default_factory=list)
    subject: Entity | None = None
    newcomer: str = ""  # the noun of an unnamed object, as in "It inspired a sequel"

    def people(self) -> set[Entity]:
        return {entity for entity in self.entities if entity.kind is Kind.PERSON}


class Resolver:
    """Resolves the sentences of one document, which must come in order."""

    def __init__(self, topic: Topic | None) -> None:
        self._lead = topic
        self._topic = topic.entity if topic else None
        self._by_name: dict[str, Entity] = {}
        self._people: dict[str, list[tuple[str, Entity]]] = {}  # full names, by each of their words
        self._by_category: dict[str, set[Entity]] = {}
        self._namings: dict[Entity, Mention] = {}
        self._genders: dict[Entity, str] = {}
        self._previous = self._current = _Scene()

    def resolve(
        self, view: View, span: Span, sentence: Sentence, found: list[Found], quoted: set[int]
    ) -> dict[int, Mention]:
        """The mentions of a sentence, by head token. `quoted` has the tokens of direct speech."""
        self._previous, self._current = self._current, _Scene(newcomer=_newcomer(span))
        starts = {item.span.start: item for item in found}
        if self._lead and self._lead.span.sent == span:
            starts[self._lead.span.start] = Found(self._lead.span, self._lead.entity.kind)
        subject = subject_of(span.root)
        mentions, position = {}, span.start
        while position < span.end:
            token, item = view.doc[position], starts.get(position)
            own = item.span if item else view.doc[position : position + 1]
            position = own.end
            if item:
                entity, link = self._name(view, item)
            elif token.i in quoted:
                continue
            elif token.tag_ in ("PRP", "PRP$"):
                entity, link = self._pronoun(token), Link.PRONOUN
            else:
                entity, link = self._definite_noun(token), Link.NOUN
                own = view.doc[token.i - 1 : position] if entity else own
            if entity is None:
                continue
            self._current.entities.append(entity)
            if subject is not None and subject in own and not subject.conjuncts:
                self._current.subject = entity
            if item is None or item.whole:
                antecedent = None if link is Link.NAME else self._namings.get(entity)
                mention = Mention(entity, sentence, *view.offsets(own), link, antecedent)
                if link is Link.NAME:
                    self._namings[entity] = mention
                if link is Link.NAME or antecedent:
                    mentions[own.root.i] = mention
        return mentions

    def _name(self, view: View, item: Found) -> tuple[Entity | None, Link]:
        name = " ".join(view.text(item.span).split())
        if item.kind.is_value:
            return Entity(name, item.kind), Link.NAME
        if self._lead and item.span == self._lead.span:
            entity = self._lead.entity
            self._remember(entity.name, entity)
        elif known := self._by_name.get(name_key(name)):
            return known, Link.ALIAS if name.isupper() and name != known.name else Link.NAME
        elif not item.quoted and (bearers := self._bearers(name, item)):
            surname = self._topic in bearers and words(name)[-1] == words(self._topic.name)[-1]
            surname &= bearers & (self._previous.people() | self._current.people()) <= {self._topic}
            only = bearers.pop() if len(bearers) == 1 else None
            return self._topic if surname else only, Link.ALIAS
        else:
            entity = _introduce(name, item)
        if item.whole:
            self._remember(name, entity)
            end = view.offsets(item.span)[1] - view.passage.start
            if (acronym := _ACRONYM.match(view.passage.text, end)) and acronym[1][0] == name[0]:
                self._by_name[name_key(acronym[1])] = entity
        return entity, Link.NAME

    def _remember(self, name: str, entity: Entity) -> None:
        self._by_name[name_key(name)] = entity
        if entity.kind is Kind.PERSON:
            for word in words(name):
                self._people.setdefault(word, []).append((name, entity))
        else:
            self._by_category.setdefault(usual_noun(entity.category), set()).add(entity)

    def _bearers(self, name: str, item: Found) -> set[Entity]:
        """The people met so far whose name `name` may be short for."""
        namesakes = self._people.get(words(name)[0], []) if words(name) else []
        bearers = {entity for full, entity in namesakes if is_short_form(name, full)}
        if (noun := describing_noun(item.span)) and noun.lower_ in RELATIVES:
            return set()
        is_where = item.kind is Kind.PLACE and item.span.root.dep_ not in (*SUBJECTS, "poss")
        return set() if is_where else bearers  # "in Washington", after Denzel Washington

    def _pronoun(self, token: Token) -> Entity | None:
        if gender := PRONOUN_GENDERS.get(token.lower_):
            person = self._person(token)
            return person if person and self._genders.setdefault(person, gender) == gender else None
        if token.lower_ not in ("it", "its", "they", "their"):
            return None
        phrase = token.head if token.dep_ == "poss" else token
        if phrase.dep_ in SUBJECTS and phrase.head.dep_ == "ROOT":
            dummy = token.lower_ == "it" and _anticipates(phrase.head)
            entity = (
                None
                if dummy or self._previous.newcomer in CATEGORY_KINDS
                else self._previous.subject
            )
        else:
            rivals = {e for e in self._current.entities if e.kind.is_named} - {
                self._current.subject
            }
            entity = self._current.subject if token.dep_ == "poss" and not rivals else None
        if entity is None or entity.kind is Kind.PERSON or entity.kind.is_value:
            return None
        return entity if token.lower_[0] == "i" or entity.kind is Kind.ORGANISATION else None

    def _person(self, pronoun: Token) -> Entity | None:
        here, before = self._current.people(), self._previous.people()
        if here:
            is_other = pronoun.lower_ == "him" or pronoun.head.dep_ == "attr"  # "became his aide"
            return (
                self._current.subject if here == {self._current.subject} and not is_other else None
            )
        if any(_is_unnamed_subject(token) for token in pronoun.sent if token.i < pronoun.i):
            return None
        if self._previous.newcomer in RELATIVES:
            return None
        subject = self._previous.subject
        if subject in before:
            return subject if subject == self._topic or len(before) == 1 else None
        if self._topic and self._topic.kind is Kind.PERSON:
            return self._topic if before <= {self._topic} else None
        return before.pop() if len(before) == 1 and subject else None

    def _definite_noun(self, noun: Token) -> Entity | None:
        """The one entity that a bare "the film" or "this club" can mean."""
        fitting = {e for e in self._by_category.get(usual_noun(noun.lower_), ()) if e.kind.is_named}
        if noun.tag_ != "NN" or not fitting:
            return None
        modifiers = [
            c.lower_ for c in noun.children if c.dep_ not in ("case", "punct", "cc", "conj")
        ]
        if modifiers not in (["the"], ["this"]) or noun.nbor(-1).lower_ != modifiers[0]:
            return None
        recent = fitting & {*self._previous.entities, *self._current.entities}
        if self._topic in fitting:
            return self._topic if recent <= {self._topic} else None
        return recent.pop() if len(recent) == 1 else None


def _introduce(name: str, item: Found) -> Entity:
    """A new entity, with the category that the words around it or in it give."""
    noun = describing_noun(item.span)
    is_apposed = noun is not None and "appos" in (noun.dep_, item.span.root.dep_)
    category = noun.lower_ if noun and (is_apposed or noun.lower_ in CATEGORY_KINDS) else ""
    if not category and item.kind not in (Kind.PERSON, Kind.WORK):
        category = item.span.root.lower_ if item.span.root.lower_ in CATEGORY_KINDS else ""
    stated = CATEGORY_KINDS.get(category, Kind.THING)
    kind = item.kind if stated is Kind.THING else stated
    return Entity(name, kind, category, item.quoted, takes_article(item.span))


def _newcomer(sentence: Span) -> str:
    for noun in children(sentence.root, "dobj"):
        if noun.tag_ == "NN" and any(token.lower_ in ("a", "an") for token in noun.lefts):
            return noun.lower_
    return ""


def _anticipates(verb: Token) -> bool:
    """Whether the "it" of `verb` stands for a clause: "it is likely that", "it was said that"."""
    if children(verb, "ccomp"):
        return True
    return bool(children(verb, "xcomp") and children(verb, "acomp", "attr"))


def _is_unnamed_subject(token: Token) -> bool:
    """Whether `token` is a subject such as "a spokesman", which a later pronoun could mean."""
    return token.dep_ in SUBJECTS and token.pos_ in ("NOUN", "PROPN") and token.head.dep_ == "ROOT"
