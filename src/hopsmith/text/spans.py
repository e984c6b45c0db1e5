"""Finding the names and values in a parsed passage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from spacy.tokens import Span, Token

from hopsmith.records import Kind
from hopsmith.text.lexicon import CATEGORY_KINDS, ENTITY_KINDS, VAGUE_NOUNS
from hopsmith.text.syntax import children
from hopsmith.text.values import DATE
from hopsmith.text.view import View

_DASHES = ("-", "–", "/")


@dataclass(frozen=True, slots=True)
class Found:
    """A name or value. It is not `whole` where it seems cut from a longer one."""

    span: Span
    kind: Kind
    quoted: bool = False
    whole: bool = True


def find_spans(view: View) -> list[Found]:
    """The names and values of `view` in order. Where two overlap, the surer source wins."""
    taken: set[int] = set()
    found = []
    for source in (_stand_ins, _dates, _titles, _entities, _proper_nouns):
        for item in source(view):
            tokens = range(item.span.start, item.span.end)
            if taken.isdisjoint(tokens):
                taken.update(tokens)
                found.append(item)
    found = _join(sorted(found, key=lambda item: item.span.start))
    return [
        replace(item, whole=item.span.start in view.stand_ins or _is_whole(item)) for item in found
    ]


def term_span(noun: Token) -> Span | None:
    """The noun phrase around a common noun, without its determiner, if it could be a key term."""
    if noun.pos_ != "NOUN" or noun.dep_ in ("compound", "amod", "nmod") or noun.ent_type_:
        return None
    start = noun.i
    while start and _modifies(noun.doc[start - 1], noun):
        start -= 1
    span = noun.doc[start : noun.i + 1]
    if span[0].is_punct or noun.lemma_.lower() in VAGUE_NOUNS or not noun.is_alpha:
        return None
    return span


def _modifies(token: Token, noun: Token) -> bool:
    inside = token.i < token.head.i <= noun.i and not token.is_stop and not token.ent_type_
    return inside and (token.dep_ in ("compound", "amod") or token.text == "-")


def _stand_ins(view: View) -> Iterator[Found]:
    for index, quoted in view.stand_ins.items():
        yield Found(view.doc[index : index + 1], Kind.WORK if quoted else Kind.THING, quoted)


def _dates(view: View) -> Iterator[Found]:
    """Only dates with a year: "Tuesday" and "last May" mean nothing outside the document."""
    for match in DATE.finditer(view.doc.text):
        span = view.doc.char_span(*match.span())
        if span and (len(span) > 1 or span.root.ent_type_ == "DATE"):
            yield Found(span, Kind.DATE)


def _titles(view: View) -> Iterator[Found]:
    firsts = {start: index for index, (start, _) in enumerate(view.bounds)}
    lasts = {end: index for index, (_, end) in enumerate(view.bounds)}
    for start, end in sorted(view.titles):
        if start in firsts and end in lasts:
            span = view.doc[firsts[start] : lasts[end] + 1]
            clipped = span[0].ent_iob_ == "I" and span[0].nbor(-1).lower_ != "the"
            following = view.doc[span.end : span.end + 1]
            clipped |= any(token.ent_iob_ == "I" and token.tag_ != "POS" for token in following)
            if start == view.opening or (
                not clipped and (len(span) > 1 or span[0].pos_ == "PROPN")
            ):
                kind = ENTITY_KINDS.get(span.root.ent_type_, Kind.THING)
                yield Found(span, kind if kind.is_named else Kind.THING)


def _entities(view: View) -> Iterator[Found]:
    for span in view.doc.ents:
        kind = ENTITY_KINDS.get(span.label_)
        if kind is Kind.QUANTITY:
            yield Found(_with_unit(span), kind)
        elif kind and kind is not Kind.DATE:
            start = span.start + (
                span[0].text == "the" or (span[0].text == "The" and kind is not Kind.WORK)
            )
            start += kind is Kind.PERSON and len(span) > 2 and span[0].pos_ == "NOUN"  # "Engineer"
            end = span.end - (span[-1].tag_ in ("POS", "''", ",", "HYPH"))
            if start < end and not view.doc[start:end].text.islower():
                yield Found(view.doc[start:end], kind)


def _with_unit(number: Span) -> Span:
    """Extend a bare number over the noun that it counts."""
    head = number.root.head
    counts = number.root.dep_ == "nummod" and head.pos_ == "NOUN" and 0 <= head.i - number.end <= 1
    return number.doc[number.start : head.i + 1] if counts else number


def _proper_nouns(view: View) -> Iterator[Found]:
    """Runs of proper nouns that the entity recogniser missed."""
    for chunk in view.doc.noun_chunks:
        start = end = chunk.root.i + 1
        while start > chunk.start and _is_unlabelled_name(view.doc[start - 1]):
            start -= 1
        if start < end:
            yield Found(view.doc[start:end], CATEGORY_KINDS.get(chunk.root.lower_, Kind.THING))


def _is_unlabelled_name(token: Token) -> bool:
    return token.pos_ == "PROPN" and not token.ent_type_ and not token.is_lower


def _join(found: list[Found]) -> list[Found]:
    joined: list[Found] = []
    for item in found:
        if joined and _is_one_name(joined[-1], item):
            last = joined.pop()
            item = Found(item.span.doc[last.span.start : item.span.end], last.kind)
        joined.append(item)
    return joined


def _is_one_name(left: Found, right: Found) -> bool:
    """True of "Torrington, Connecticut" and "Siege of Leningrad"; not of "Peru, Chad and Mali"."""
    between = left.span.doc[left.span.end : right.span.start].text
    if between == "," and left.kind is right.kind is Kind.PLACE:
        items = (right.span.root, *right.span.root.conjuncts)
        return not any(children(token, "cc") for token in items)
    return between == "of" and left.span.text.lower() in CATEGORY_KINDS and right.kind.is_named


def _is_job_title(token: Token) -> bool:
    """Whether `token` is a word such as "President" before a person's name, or starts the name."""
    if token.ent_type_ == "PERSON":
        return token.ent_iob_ == "B"
    while token.dep_ == "compound" and not token.ent_type_:
        token = token.head
        if token.ent_type_ == "PERSON":
            return True
    return False


def _is_whole(item: Found) -> bool:
    span, doc = item.span, item.span.doc
    before = doc[span.start - 1] if span.start > span.sent.start else None
    after = doc[span.end] if span.end < span.sent.end else None
    if any(token is not None and token.text in _DASHES for token in (before, after)):
        return False
    if item.kind.is_value:
        return True
    if after is not None and (after.text in ("&", ":") or after.is_digit):
        return False
    if after is not None and after.pos_ == "PROPN" and not _is_job_title(after):
        return False
    if after is not None and after.lower_ == "of" and item.kind is not Kind.PERSON:
        return False
    if before is not None and before.text == "&":
        return False
    titled = item.kind is Kind.PERSON
    return before is None or before.pos_ != "PROPN" or titled
