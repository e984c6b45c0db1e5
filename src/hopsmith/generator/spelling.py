"""Carrying words through a vocabulary that cannot spell them.

T5 turns "Dvořák" into "Dvo<unk>ák". Such a word goes in as a stand-in that T5 can copy, and the
original is put back in what comes out.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from hopsmith.text.names import unaccented

_UNIT = re.compile(r"\w+|[^\w\s]")


class Respelling:
    """The stand-ins for one input. `survives` says whether the tokenizer returns a word intact."""

    def __init__(self, text: str, survives: Callable[[str], bool]) -> None:
        units = dict.fromkeys(_UNIT.findall(text))
        self._stand_ins: dict[str, str] = {}
        for word in units:
            if not (word.isascii() and word.isalnum()) and not survives(word):
                plain = unaccented(word).encode("ascii", "ignore").decode()
                clashes = plain in units or plain in self._stand_ins.values()
                usable = word.isalnum() and plain.isalnum() and not clashes
                self._stand_ins[word] = plain if usable else f"Zq{len(self._stand_ins)}x"

    def hide(self, text: str) -> str:
        """`text` with stand-ins for the words that would be lost."""
        return _UNIT.sub(lambda word: self._stand_ins.get(word[0], word[0]), text)

    def restore(self, text: str) -> str:
        """`text` with the original words again."""
        for word, stand_in in self._stand_ins.items():
            edge = "" if stand_in.startswith("Zq") else r"\b"
            text = re.sub(edge + stand_in + edge, word.replace("\\", r"\\"), text)
        return text


def respeller(tokenizer: Any) -> Callable[[str], Respelling]:
    """A function from an input to its stand-ins under `tokenizer`."""

    @cache
    def survives(word: str) -> bool:
        return bool(tokenizer.decode(tokenizer.encode(word), skip_special_tokens=True) == word)

    return partial(Respelling, survives=survives)
