"""Finding the entity that a document is about."""

import re
from dataclasses import dataclass

from spacy.tokens import Span

from hopsmith.records import Entity, Kind
from hopsmith.text.lexicon import CATEGORY_KINDS, PRONOUN_GENDERS
from hopsmith.text.names import name_key, split_title
from hopsmith.text.spans import Found, term_span
from hopsmith.text.syntax import defining_noun, subject_of, takes_article
from hopsmith.text.view import View

_LIFE_DATES = re.compile(
    r"[^.]{,80}\([^)]*(?:\bborn\b|\d{4}\s*[–—-]\s*(?:\w+ ){1,2}(?:\d+, )?\d{4})"
)


@dataclass(frozen=True, slots=True)
class Topic:
    """The entity that a document opens by defining, and the span that names it there."""

    entity: Entity
    span: Span


def find_topic(view: View, found: list[Found]) -> Topic | None:
    """The topic of the document whose first passage is `view`.

    It is the subject of the first sentence, where that is the title or, with no title, a name that
    the sentence defines.
    """
    lead = next(iter(view.doc.sents), None)
    if lead is None:
        return None
    title, qualifier = split_title(view.passage.title)
    subject, noun = subject_of(lead.root), defining_noun(lead)
    names = [item for item in found if item.kind.is_named]
    opening = next((item for item in names if view.offsets(item.span)[0] == view.opening), None)
    named = opening or next((item for item in names if subject and subject in item.span), None)
    span = named.span if named else term_span(subject) if subject else None
    if span is None:
        return None
    name = view.text(span)
    is_titled = name_key(name) in (name_key(title), name_key(title.partition(",")[0]))
    if not (opening or is_titled or (named and noun and not title)):
        return None
    if opening and not (noun or is_titled):  # "Jon Huber, who ...", below a headline
        return None

    category = noun.lemma_.lower() if noun else ""
    if noun and noun.i and (noun.nbor(-1).lower_, category) == ("extended", "play"):
        category = "ep"
    if category not in CATEGORY_KINDS and qualifier[-1:].islower():
        category = qualifier.split()[-1].lower()
    if named is None:
        entity = Entity(name[0].lower() + name[1:], Kind.TERM, category, home=view.passage.source)
        return Topic(entity, span)
    name = title or name
    article = takes_article(span) and not name.startswith("The ")
    kind = _kind(view, named.kind, category, dated=bool(re.search(r"\d", name)))
    return Topic(Entity(name, kind, category, named.quoted, article, view.passage.source), span)


def _kind(view: View, recognised: Kind, category: str, *, dated: bool) -> Kind:
    """The defining noun and the pronouns know better than the entity recogniser."""
    personal = any(token.lower_ in PRONOUN_GENDERS and token.is_sent_start for token in view.doc)
    personal &= recognised in (Kind.PERSON, Kind.THING, Kind.ORGANISATION) and not dated
    personal |= bool(_LIFE_DATES.match(view.passage.text))
    kind = CATEGORY_KINDS.get(category)
    if kind is None and personal:
        return Kind.PERSON
    if kind is None:
        return Kind.THING if recognised is Kind.PERSON and _has_it(view) else recognised
    if recognised is Kind.PERSON and (kind is Kind.THING or (personal and kind is not Kind.WORK)):
        return Kind.PERSON  # a model, a character, a developer
    return kind


def _has_it(view: View) -> bool:
    return any(token.lower_ in ("it", "its") and token.is_sent_start for token in view.doc)
