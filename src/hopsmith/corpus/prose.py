"""What every reader returns, and the steps that they share on the way to it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from hopsmith.records.documents import Paragraph

ENDS_SENTENCE = re.compile(r"[.!?:…][\"'”’)\]]*$")
BULLET = re.compile(r"(?:[-*•◦▪‣●○■\uf0a7\uf0b7]|\d{1,2}[.)])\s+")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\ufeff\ufffe\uffff\ud800-\udfff]"
)
_LONGEST_TITLE = 200


@dataclass(frozen=True, slots=True)
class Prose:
    """The paragraphs of one file, and the title that it states, if any."""

    title: str
    paragraphs: tuple[Paragraph, ...]

    @classmethod
    def of(cls, title: str, texts: Iterable[str]) -> Self:
        """The prose of a format that has no pages."""
        return cls(title, tuple(Paragraph(text) for text in texts if text.strip()))

    def titled(self, fallback: str = "") -> Prose:
        """This prose, with a title where it has none.

        That is a first line that stands apart and is no sentence, or else `fallback` from the
        file's properties. Those often name a template, so the text must bear the fallback out.
        """
        if self.title:
            return self
        if len(self.paragraphs) > 1 and _is_title(self.paragraphs[0].text):
            return Prose(self.paragraphs[0].text, self.paragraphs[1:])
        stated = any(fallback in paragraph.text for paragraph in self.paragraphs)
        return Prose(fallback if stated else "", self.paragraphs)


def normalise(text: str) -> str:
    """`text` with composed accents, Unix line ends, and no soft hyphens or control codes."""
    lines = "\n".join(text.splitlines()).replace("\xad\n", "")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", lines))


def one_line(text: str) -> str:
    """`text` normalised, with one space between its words."""
    return " ".join(normalise(text).split())


def _is_title(line: str) -> bool:
    is_sentence = ENDS_SENTENCE.search(line) and not re.search(r"\b[A-Z]\.[A-Z]\.$", line)
    return len(line) <= _LONGEST_TITLE and not is_sentence
