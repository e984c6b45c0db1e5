"""Laying paragraphs out as one text, and cutting that into windows that a network can hold."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from hopsmith.records import HopsmithError, Titled

type Span = tuple[int, int]
type Place = tuple[int, int]  # a paragraph's position, and a sentence's in it
_UNKNOWN_TITLE = re.compile(r"#\d+")  # as data sets with lost titles have them


def known_title(title: str) -> str:
    """`title`, or nothing where it is only a placeholder."""
    return "" if _UNKNOWN_TITLE.fullmatch(title) else title


@dataclass(frozen=True, slots=True)
class Page:
    """Paragraphs as one text, with where each of them starts, and each sentence that has words."""

    text: str
    starts: tuple[int, ...]
    sentences: dict[Place, Span]

    @classmethod
    def of(cls, paragraphs: Sequence[Titled]) -> Self:
        """Each paragraph follows its title, and one space parts any two sentences."""
        text, starts, spans = "", [], {}
        for number, (title, sentences) in enumerate(paragraphs):
            starts.append(len(text))
            text += f"{title}: " if known_title(title) else ""
            for index, sentence in enumerate(sentences):
                if words := " ".join(sentence.split()):
                    spans[number, index] = (len(text), len(text) + len(words))
                    text += f"{words} "
        return cls(text.rstrip(), tuple(starts), spans)


@dataclass(frozen=True, slots=True)
class Tokens:
    """The pieces of a text, and where each lies in it."""

    pieces: Sequence[str]
    spans: Sequence[Span]

    def __len__(self) -> int:
        return len(self.pieces)

    def within(self, span: Span) -> range:
        """The positions of the pieces that overlap `span`."""
        first = bisect_left(self.spans, span[0] + 1, key=lambda own: own[1])
        return range(first, bisect_left(self.spans, span[1], key=lambda own: own[0]))


@dataclass(frozen=True, slots=True)
class Window:
    """A question, and a run of a page's tokens."""

    question: Tokens
    context: Tokens
    page: Page

    def __len__(self) -> int:
        return len(self.question) + len(self.context)

    def sentences(self) -> dict[Place, range]:
        """The tokens of each sentence that is in the window, in whole or in part."""
        found = {place: self.context.within(span) for place, span in self.page.sentences.items()}
        return {place: tokens for place, tokens in found.items() if tokens}

    def paragraph_lengths(self) -> list[int]:
        """How many of the tokens each paragraph in the window has."""
        firsts = (self.context.within((start, start)).start for start in self.page.starts[1:])
        return [
            end - start for start, end in pairwise([0, *firsts, len(self.context)]) if end > start
        ]


def cut(
    question: str, page: Page, tokenize: Callable[[str], Tokens], size: int
) -> Iterator[Window]:
    """Windows of at most `size` tokens that cover `page`. Each overlaps the next by a third."""
    asked, context = tokenize(question.strip()), tokenize(page.text)
    if not 0 < len(asked) <= size * 3 // 4:
        fault = f"is too long: the most is {size * 3 // 4} tokens" if asked else "is empty"
        raise HopsmithError(f"The question {question[:60]!r} {fault}.")
    room = size - len(asked)
    for start in range(0, max(len(context) - room // 3, 1), room - room // 3):
        part = Tokens(context.pieces[start : start + room], context.spans[start : start + room])
        if (window := Window(asked, part, page)).sentences():
            yield window
