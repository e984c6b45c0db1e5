"""Documents, and the passages and sentences in them. Every offset is into ``Document.text``."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

PASSAGE_BREAK = "\n\n"


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph as a file gives it, before it has a place in a document.

    `page` is where it starts, and `page_turns` has the offset in `text` of each later page.
    """

    text: str
    page: int | str | None = None
    chunk_id: str | None = None
    page_turns: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Passage:
    """One paragraph or list item. `page`, `chunk_id` and `page_turns` are its `Paragraph`'s."""

    source: str
    start: int
    text: str = field(repr=False)
    title: str = field(compare=False)
    page: int | str | None = field(default=None, compare=False)
    chunk_id: str | None = field(default=None, compare=False)
    page_turns: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def slice(self, start: int, end: int) -> str:
        """The text between two document offsets."""
        return self.text[start - self.start : end - self.start]

    def page_at(self, offset: int) -> int | str | None:
        """The page that holds a document offset."""
        if not isinstance(self.page, int):
            return self.page
        return self.page + sum(turn <= offset - self.start for turn in self.page_turns)


@dataclass(frozen=True, slots=True)
class Document:
    """The prose of one file. `title` is empty where the file states none."""

    source: str
    title: str
    text: str = field(repr=False)
    passages: tuple[Passage, ...] = field(repr=False)

    @classmethod
    def from_paragraphs(
        cls, source: str, paragraphs: Iterable[str | Paragraph], *, title: str = ""
    ) -> Self:
        """Make a document whose text is `paragraphs` with a blank line between them."""
        passages, start = [], 0
        for item in (Paragraph(p) if isinstance(p, str) else p for p in paragraphs):
            if item.text.strip():
                place = (item.page, item.chunk_id, item.page_turns)
                passages.append(Passage(source, start, item.text, title, *place))
                start += len(item.text) + len(PASSAGE_BREAK)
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
