"""Documents, and the passages and sentences in them. Every offset is into ``Document.text``."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

PASSAGE_BREAK = "\n\n"


@dataclass(frozen=True, slots=True)
class Passage:
    """One paragraph or list item."""

    source: str
    start: int
    text: str = field(repr=False)
    title: str = field(compare=False)

    def slice(self, start: int, end: int) -> str:
        """The text between two document offsets."""
        return self.text[start - self.start : end - self.start]


@dataclass(frozen=True, slots=True)
class Document:
    """The prose of one file. `title` is empty where the file states none."""

    source: str
    title: str
    text: str = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)

    @classmethod
    def from_paragraphs(cls, source: str, paragraphs: Iterable[str], *, title: str = "") -> Self:
        """Make a document whose text is `paragraphs` with a blank line between them."""
        passages, start = [], 0
        for paragraph in filter(str.strip, paragraphs):
            passages.append(Passage(source, start, paragraph, title))
            start += len(paragraph) + len(PASSAGE_BREAK)
        text = PASSAGE_BREAK.join(passage.text for passage in passages)
        return cls(source, title, text, tuple(passages))


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence, and its position among those of its passage."""

    passage: Passage
    index: int
    start: int
    end: int

    @property
    def text(self) -> str:
        """The sentence, exactly as the document has it."""
        return self.passage.slice(self.start, self.end)

    @property
    def source(self) -> str:
        """The document that holds the sentence."""
        return self.passage.source


@dataclass(frozen=True, slots=True)
class Skipped:
    """A file that gave no document, and why."""

    source: str
    reason: str
