"""What the parse finds in a document: entities, their mentions, and facts between them."""

from dataclasses import dataclass
from enum import StrEnum

from hopsmith.records.documents import Document, Sentence


class Kind(StrEnum):
    """What a mention refers to."""

    PERSON = "person"
    ORGANISATION = "organisation"
    PLACE = "place"
    WORK = "work"
    EVENT = "event"
    THING = "thing"
    TERM = "term"  # a key noun phrase, such as "purchase card"
    DATE = "date"
    QUANTITY = "quantity"
    NATIONALITY = "nationality"
    ROLE = "role"  # what a person is, such as "painter and artist"

    @property
    def is_value(self) -> bool:
        """Whether this can be an answer, but never a start or a bridge."""
        return self in (Kind.DATE, Kind.QUANTITY, Kind.NATIONALITY, Kind.ROLE)

    @property
    def is_named(self) -> bool:
        """Whether this goes by a proper name."""
        return not self.is_value and self is not Kind.TERM


class Link(StrEnum):
    """How a mention is tied to its entity."""

    NAME = "name"
    ALIAS = "alias"  # a surname, an acronym, a longer or shorter form
    PRONOUN = "pronoun"
    NOUN = "noun"  # "the film", in a document about a film


@dataclass(frozen=True, slots=True)
class Entity:
    """One thing, as one document names it."""

    name: str
    kind: Kind
    category: str = ""  # the document's own noun for it: "film", "band"
    quoted: bool = False
    article: bool = False  # whether its name takes "the"
    home: str = ""  # the source of the document that is about it
    scope: str = ""  # the source of the only document where the name is known to mean it


@dataclass(frozen=True, slots=True)
class Mention:
    """A span that refers to an entity.

    `antecedent` is the mention that names the entity, where this one is not its name.
    """

    entity: Entity
    sentence: Sentence
    start: int
    end: int
    link: Link = Link.NAME
    antecedent: Mention | None = None

    @property
    def text(self) -> str:
        """The mention, exactly as the document has it."""
        return self.sentence.passage.slice(self.start, self.end)

    @property
    def naming(self) -> Mention:
        """The mention that gives the name: this one, or its antecedent."""
        return self.antecedent or self


@dataclass(frozen=True, slots=True)
class Argument:
    """One end of a fact. It is `listed` when it is one of several, as in a cast list."""

    mention: Mention
    listed: bool = False


@dataclass(frozen=True, slots=True)
class Fact:
    """A dependency edge: two mentions that one sentence relates.

    `relation` is the words on the path between them, such as "directed by". `distance` counts the
    steps on that path beyond the simplest one, and each makes a wrong parse more likely.
    """

    subject: Argument
    relation: str
    object: Argument
    distance: int = 0
    transitive: bool = False  # the verb has a direct object: "founded Y in", not "was founded in"


@dataclass(frozen=True, slots=True)
class Analysis:
    """Everything that the parse finds in one document."""

    document: Document
    sentences: tuple[Sentence, ...]
    mentions: tuple[Mention, ...]
    facts: tuple[Fact, ...]
