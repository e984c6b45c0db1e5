"""Facts: the dependency paths that join two mentions in one sentence."""

from collections.abc import Iterator
from dataclasses import replace

from spacy.tokens import Span, Token

from hopsmith.records import Argument, Entity, Fact, Kind, Link, Mention, Sentence
from hopsmith.text.spans import term_span
from hopsmith.text.syntax import (
    SUBJECTS,
    children,
    first_conjunct,
    is_asserted,
    is_shared_role,
    subject_of,
)
from hopsmith.text.view import View

_LINKING_VERBS = frozenset(("be", "become", "remain"))
_SERVING_VERBS = frozenset(("serve", "work", "act"))
_EXAMPLE_WORDS = frozenset(("including", "like", "among", "amongst"))
_MAX_DISTANCE = 2


class Relations:
    """Reads the facts of one sentence, given its mentions by head token."""

    def __init__(
        self, view: View, span: Span, sentence: Sentence, mentions: dict[int, Mention]
    ) -> None:
        self._view, self._span, self._sentence, self._mentions = view, span, sentence, mentions

    def facts(self, quoted: set[int]) -> list[Fact]:
        """Every fact asserted outside the `quoted` tokens, each by its shortest path."""
        found: list[Fact] = []
        for token in self._span:
            if token.i in quoted:
                continue
            is_verb = token.pos_ in ("VERB", "AUX") and token.i not in self._mentions
            if is_verb and token.dep_ not in ("aux", "auxpass", "amod"):
                found += self._of_verb(token)
            elif token.pos_ in ("NOUN", "PROPN") or token.i in self._mentions:
                found += self._of_noun(token)
        best: dict[tuple[Entity, str, Entity], Fact] = {}
        for fact in sorted(found, key=lambda fact: fact.distance):
            first, second = fact.subject.mention, fact.object.mention
            apart = first.end <= second.start or second.end <= first.start
            if apart and first.entity != second.entity and not first.entity.kind.is_value:
                best.setdefault((first.entity, fact.relation, second.entity), fact)
        return list(best.values())

    def _of_verb(self, verb: Token) -> Iterator[Fact]:
        subject = subject_of(verb)
        if subject is None or not is_asserted(verb):
            return
        relation = " ".join(token.lower_ for token in (verb, *children(verb, "prt")))
        paths = list(self._complements(verb, relation, 0))
        for partner in children(verb, "conj"):  # "written and directed by X"
            if not paths and partner.i == verb.i + 2:
                paths = list(self._complements(partner, relation, 0))
        for owner in self._arguments(subject, terms=verb.dep_ != "acl"):
            for words, other, far in paths:
                yield Fact(owner, words, other, far, transitive=bool(children(verb, "dobj")))
        for direct in children(verb, "dobj") if not self._denoted(subject) else ():
            for owner in self._named(direct):  # "Police arrested X in Y"
                circumstances = (path for path in paths if path[0] != relation)
                yield from (Fact(owner, w, other, far + 1) for w, other, far in circumstances)
        for holder in children(subject, "poss"):  # "Its headquarters are in X"
            for owner in self._named(holder) if not self._denoted(subject) else ():
                for words, other, far in paths:
                    yield Fact(owner, f"{subject.lower_} {words}", other, far + 1)

    def _of_noun(self, noun: Token) -> Iterator[Fact]:
        """Facts from a noun that stands for an entity: "X, the founder of Y", "her son X"."""
        role = noun
        if noun.i in self._mentions:
            titles = [
                token
                for token in children(noun, "compound", "nmod")
                if token.tag_ in ("NN", "NNP")
                and token.i not in self._mentions
                and self._view.bounds[token.i][0] < self._mentions[noun.i].start
            ]
            if not titles:
                yield from self._of_name(noun)
                return
            role = titles[-1]
        for owner in self._denoted(noun):
            if owner.mention.entity.kind is Kind.PERSON and is_shared_role(role):
                owner = replace(owner, listed=True)
            for words, other, far in self._complements(noun, role.lower_, 0):
                yield Fact(owner, words, other, far)
            for modifier in self._modifiers(noun):
                for other in self._named(modifier):
                    word = "of" if modifier.dep_ == "poss" else other.mention.entity.kind.value
                    yield Fact(owner, f"{role.lower_} {word}", other, int(modifier.dep_ != "poss"))
            if owner.mention.entity.kind is Kind.PERSON and (occupation := self._occupation(noun)):
                yield Fact(owner, "is", Argument(occupation))

    def _of_name(self, name: Token) -> Iterator[Fact]:
        """Facts from a bare name: "Kurosawa's Yojimbo", "Hammons of Colorado"."""
        for named in self._named(name):
            owner = replace(named, listed=named.listed or named.mention.entity.kind is Kind.PERSON)
            for holder in children(name, "poss"):
                yield from (Fact(owner, "of", other, 1) for other in self._named(holder))
            for preposition in children(name, "prep"):
                if preposition.lower_ in ("of", "by", "from", "in"):
                    for other in (a for t in children(preposition, "pobj") for a in self._named(t)):
                        if not other.mention.entity.kind.is_value:
                            yield Fact(owner, preposition.lower_, other, 1)

    def _modifiers(self, noun: Token) -> Iterator[Token]:
        for child in children(noun, "poss", "compound", "nmod", "amod", "nummod"):
            yield child
            if child.pos_ in ("NOUN", "PROPN") and child.i not in self._mentions:
                yield from self._modifiers(child)

    def _complements(
        self, head: Token, relation: str, distance: int
    ) -> Iterator[tuple[str, Argument, int]]:
        """Each argument below `head`, with the words on the path to it and its distance."""
        for child in head.children:
            marks = child.dep_ in ("prep", "agent", "dative") and children(child, "pobj", "prep")
            if marks or (
                child.dep_ in ("acomp", "advmod") and child.pos_ in ("ADJ", "ADV", "VERB")
            ):
                yield from self._complements(child, f"{relation} {child.lower_}", distance)
            elif child.dep_ in ("dobj", "pobj", "oprd", "npadvmod", "attr"):
                yield from self._object(child, relation, distance)

    def _object(
        self, noun: Token, relation: str, distance: int
    ) -> Iterator[tuple[str, Argument, int]]:
        predicate = noun.dep_ == "attr"
        arguments = self._named(noun) if predicate else self._arguments(noun, terms=distance == 0)
        example = noun.head.lower_ in _EXAMPLE_WORDS or any(
            word.lower_ == "such" for word in noun.head.children
        )
        for argument in arguments:
            yield relation, replace(argument, listed=argument.listed or example), distance
        if distance == _MAX_DISTANCE or (predicate and not arguments):
            return
        if noun.i not in self._mentions:
            if noun.pos_ == "NOUN":
                yield from self._complements(noun, f"{relation} {noun.lower_}", distance + 1)
            return
        if distance:
            return
        verb = relation.split()[0]  # parsers often hang a verb's date or place on its object
        for words, other, far in self._complements(noun, verb, distance + 1):
            if other.mention.entity.kind in (Kind.DATE, Kind.PLACE) and words.endswith(
                (" in", " on")
            ):
                yield words, other, far

    def _named(self, token: Token) -> list[Argument]:
        """The mention at `token`, and those listed after it."""
        items = [token, *(other for other in token.conjuncts if other.i > token.i)]
        items += [t for t in children(token, "appos") if self._same_kind(token, t)]
        mentions = (self._mentions[item.i] for item in items if item.i in self._mentions)
        everything = {*items, *token.conjuncts}
        return [Argument(mention, self._is_listed(mention, everything)) for mention in mentions]

    def _is_listed(self, mention: Mention, items: set[Token]) -> bool:
        """Whether any of `items` makes a list with `mention`, as a date does not with a place."""
        outside = (t for t in items if not mention.start <= self._view.bounds[t.i][0] < mention.end)
        others = (self._mentions.get(token.i, mention) for token in outside)
        return any(other.entity.kind.is_value == mention.entity.kind.is_value for other in others)

    def _same_kind(self, first: Token, second: Token) -> bool:
        """A name in apposition to a like one is a list that the parser misread."""
        one, other = self._mentions.get(first.i), self._mentions.get(second.i)
        return bool(one and other and one.entity.kind is other.entity.kind)

    def _denoted(self, noun: Token) -> list[Argument]:
        """The entities that one noun stands for, through apposition or a linking verb."""
        if noun.i in self._mentions:
            return [Argument(self._mentions[noun.i], bool(noun.conjuncts))]
        plural = noun.tag_ == "NNS"
        for name in children(noun, "appos"):
            if named := [a for a in self._named(name) if a.mention.entity.kind.is_named]:
                return [replace(a, listed=a.listed or plural) for a in named]
        first = first_conjunct(noun)
        head, other = first.head, None
        if first.dep_ == "appos" and head.i in self._mentions:
            return [Argument(self._mentions[head.i])]
        if first.dep_ == "attr" and head.lemma_ in _LINKING_VERBS and is_asserted(head):
            other = subject_of(head)
        elif head.lower_ == "as" and head.head.lemma_ in _SERVING_VERBS and is_asserted(head.head):
            other = subject_of(head.head)
        elif noun.dep_ in SUBJECTS and head.lemma_ == "be" and is_asserted(head):
            names = [a for t in children(head, "attr") for a in self._named(t)]
            return [a for a in names if a.mention.entity.kind.is_named]
        if other is None or other.i >= noun.i:
            return []
        return self._named(other) or self._denoted(other)

    def _arguments(self, token: Token, *, terms: bool) -> list[Argument]:
        """What `token` and its conjuncts stand for; failing that, they may be key terms."""
        if token.i in self._mentions:
            return self._named(token)
        items = [token, *(other for other in token.conjuncts if other.i > token.i)]
        if token.dep_ == "attr":
            items = [token]
        arguments = []
        for item in items:
            found = self._denoted(item) or (self._term(item) if terms else [])
            arguments += [replace(a, listed=a.listed or len(items) > 1) for a in found]
        return arguments

    def _term(self, noun: Token) -> list[Argument]:
        """A noun phrase that means the same wherever it stands, unlike "his car" or "that day"."""
        span = term_span(noun)
        if span is None or any(token.i in self._mentions for token in span):
            return []
        outside = [child for child in noun.children if child not in span]
        for child in outside:
            article = child.lower_ in ("a", "an") or (child.lower_ == "the" and len(span) > 1)
            if child.lower_ == "of" or (child.i < noun.i and not article and not child.is_punct):
                return []
        text = " ".join(self._view.text(span).split())
        if span[0].is_sent_start and span[0].is_title:
            text = text[0].lower() + text[1:]
        entity = Entity(text, Kind.TERM, article=noun.tag_ == "NN" and bool(children(noun, "det")))
        return [Argument(Mention(entity, self._sentence, *self._view.offsets(span)))]

    def _occupation(self, noun: Token) -> Mention | None:
        """The whole of "painter and artist" in "was a painter and artist"."""
        nouns = [noun, *noun.conjuncts]
        if noun.dep_ != "attr" or not any(t.lower_ in ("a", "an") for t in noun.children):
            return None
        if any(t.tag_ != "NN" or children(t, "prep") for t in nouns) or len(nouns) > 3:
            return None
        span = term_span(noun)
        if span is None:
            return None
        start, end = self._view.offsets(noun.doc[span.start : max(t.i for t in nouns) + 1])
        name = self._sentence.passage.slice(start, end)
        return Mention(Entity(name, Kind.ROLE), self._sentence, start, end, Link.NAME)
