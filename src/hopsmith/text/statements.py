"""Statements: the places where a sentence says something of an entity, whatever that may be.

A fact needs a short path between two mentions. Most of what news and manuals tell has none.
"""

from collections.abc import Iterator

from spacy.tokens import Span, Token

from hopsmith.records import Entity, Kind, Mention, Sentence, Statement
from hopsmith.text.spans import term_span
from hopsmith.text.syntax import children, is_doubted
from hopsmith.text.view import View

DEFINED, DESCRIBED = "defined", "described"
_SHORTEST, _LONGEST = 6, 55  # tokens
_ROLES = frozenset("nsubj nsubjpass dobj pobj dative attr appos oprd poss".split())
_FIRST_PERSON = frozenset(("I", "me", "my", "My"))
_DETERMINERS = frozenset(("a", "an", "the", "each", "every", "all", "your", "our"))


def find_statements(
    view: View, span: Span, sentence: Sentence, mentions: dict[int, Mention], quoted: set[int]
) -> Iterator[Statement]:
    """One for each name or term that has a part in the sentence, outside the `quoted` tokens."""
    is_whole = span.root.pos_ in ("VERB", "AUX") and span.text.rstrip('"”’')[-1:] == "."
    is_personal = any(token.text in _FIRST_PERSON and token.pos_ == "PRON" for token in span)
    if not is_whole or is_personal or not _SHORTEST <= len(span) <= _LONGEST:
        return
    is_past = any(
        token.tag_ == "VBD" for token in (span.root, *children(span.root, "aux", "auxpass"))
    )
    seen: set[Entity] = set()
    for token in span:
        if token.dep_ not in _ROLES or token.i in quoted or token.conjuncts or is_doubted(token):
            continue
        # In a story a common noun means one thing of its kind, and the next may mean another.
        mention = mentions.get(token.i) or (None if is_past else _term(view, token, sentence))
        if mention and not mention.entity.kind.is_value and mention.entity not in seen:
            seen.add(mention.entity)
            yield Statement(mention, _role(token))


def _role(token: Token) -> str:
    """The part that `token` plays, the word that it depends on, and whether a noun describes it."""
    nouns = children(token, "appos", "compound", "nmod")
    described = token.dep_ == "appos" or any(n.pos_ == "NOUN" or n.dep_ == "appos" for n in nouns)
    head = token.head.lemma_.lower() if token.head.pos_ in ("VERB", "AUX", "ADP") else ""
    parts = (
        token.dep_,
        head,
        "main" * (token.head.dep_ == "ROOT"),
        DESCRIBED * (described and token.pos_ != "NOUN"),
        DEFINED * (token.dep_ == "nsubj" and _defines(token.head)),
    )
    return " ".join(filter(None, parts))


def _defines(verb: Token) -> bool:
    return verb.lemma_ in ("mean", "refer") or (
        verb.lemma_ == "be" and bool(children(verb, "attr"))
    )


def _term(view: View, noun: Token, sentence: Sentence) -> Mention | None:
    span = term_span(noun)
    if span is None:
        return None
    for child in noun.children:
        before = child.i < span.start and child.lower_ not in _DETERMINERS and not child.is_punct
        if before or child.lower_ == "of":
            return None
    text = " ".join(view.text(span).split())
    if span[0].is_sent_start and span[0].is_title:
        text = text[0].lower() + text[1:]
    entity = Entity(text, Kind.TERM, article=noun.tag_ == "NN" and bool(children(noun, "det")))
    return Mention(entity, sentence, *view.offsets(span))
