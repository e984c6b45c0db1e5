"""Synonym edges: deciding when names in different documents mean one entity."""

from collections.abc import Iterable
from dataclasses import replace

from hopsmith.records import Analysis, Entity, Kind, Mention
from hopsmith.text.lexicon import CATEGORY_KINDS, usual_noun
from hopsmith.text.names import content_words, name_key, split_title, words


class Synonyms:
    """Maps each document's entities to those of the corpus.

    Two names are one entity only where nothing in either document says otherwise. A name that
    could mean two things stays within its own document.
    """

    def __init__(self, analyses: Iterable[Analysis]) -> None:
        self._homes: dict[str, dict[Entity, frozenset[str]]] = {}  # with each title's qualifier
        self._others: dict[str, list[Entity]] = {}
        self._resolved: dict[tuple[str, Entity], Entity] = {}
        self._terms: dict[str, Entity] = {}
        for analysis in analyses:
            for end in (end for fact in analysis.facts for end in (fact.subject, fact.object)):
                if end.mention.entity.kind is Kind.TERM:
                    self._terms.setdefault(end.mention.entity.name, end.mention.entity)
            first = next((mention for mention in analysis.mentions if mention.entity.home), None)
            if first:
                title, qualifier = split_title(analysis.document.title)
                region = title.partition(",")[2] if first.entity.kind is Kind.PLACE else ""
                for name in (first.entity.name, first.text):
                    key = _key(replace(first.entity, name=name))
                    self._homes.setdefault(key, {})[first.entity] = content_words(
                        region or qualifier
                    )

    def resolve(self, mention: Mention) -> Mention:
        """`mention`, pointing at the corpus's entity."""
        entity = mention.entity
        if entity.kind.is_value:
            return mention
        if mention.start == mention.sentence.start:  # "Mitochondria" only looks like a name there
            entity = self._terms.get(entity.name[0].lower() + entity.name[1:], entity)
            mention = replace(mention, entity=entity)
        if entity.home:
            return mention
        local = (mention.sentence.source, entity)
        if local not in self._resolved:
            self._resolved[local] = self._find(mention) or replace(entity, scope=local[0])
        return replace(mention, entity=self._resolved[local])

    def _find(self, mention: Mention) -> Entity | None:
        entity, key = mention.entity, _key(mention.entity)
        if homes := self._homes.get(key):
            context = content_words(mention.sentence.passage.text)
            by_sort = entity.kind is not Kind.PLACE  # two towns with one name are common
            fitting = [
                home
                for home, qualifier in homes.items()
                if home.home == mention.sentence.source
                or (
                    _may_be(entity, home)
                    and (qualifier <= context or (by_sort and _is_alike(entity, home)))
                )
            ]
            return fitting[0] if len(fitting) == 1 else None
        if len(words(entity.name)) == 1 and entity.kind in (Kind.PERSON, Kind.THING):
            return None
        known = self._others.setdefault(key, [])
        match = next((o for o in known if _may_be(entity, o) and _may_be(o, entity)), None)
        if match is None:
            known.append(entity)
        return match or entity


def _key(entity: Entity) -> str:
    key = name_key(entity.name)
    return key.removesuffix("s") if entity.kind is Kind.TERM else key


def _category(entity: Entity) -> str:
    known = entity.category in CATEGORY_KINDS
    return usual_noun(entity.category) if known else ""


def _is_alike(entity: Entity, other: Entity) -> bool:
    return bool(_category(entity)) and _category(entity) == _category(other)


def _may_be(entity: Entity, other: Entity) -> bool:
    """Whether `entity` can be `other`, which has the same name."""
    if (entity.kind is Kind.TERM) != (other.kind is Kind.TERM):
        return False
    if _category(entity) and _category(other):
        same_sort = entity.kind is other.kind is not Kind.WORK  # an album and its title song differ
        return _is_alike(entity, other) or same_sort
    if entity.kind is other.kind:
        return True
    if Kind.WORK in (
        entity.kind,
        other.kind,
    ):  # works are named after people, places and each other
        return Kind.THING in (entity.kind, other.kind) and len(words(entity.name)) > 1
    if Kind.PLACE in (entity.kind, other.kind) and Kind.PERSON not in (entity.kind, other.kind):
        return len(words(entity.name)) > 1  # clubs go by the names of their towns
    return len(words(entity.name)) > 1 or other.kind is not Kind.PERSON
