"""Whether a document is one that the later stages can work on."""

import re

from spacy.lang.en.stop_words import STOP_WORDS

from hopsmith.corpus.limits import LONGEST_PARAGRAPH
from hopsmith.records import Document
from hopsmith.text.names import words
from hopsmith.text.view import ASIDE

_SAMPLE = 20_000  # characters
_LATIN = re.compile(r"[A-Za-zÀ-ɏ]")


def find_fault(document: Document) -> str | None:
    """Why `document` cannot be used, or None if it can."""
    if not any(map(str.isalpha, document.text)):
        return "no prose in it"
    if any(len(passage.text) > LONGEST_PARAGRAPH for passage in document.passages):
        return f"a paragraph is over {LONGEST_PARAGRAPH:,} characters; add blank lines"
    return None if _is_english(document.text) else "not English prose"


def _is_english(text: str) -> bool:
    """About two in five words of English prose are stop words. A short text is given the doubt."""
    sample = ASIDE.sub("", text[:_SAMPLE])
    if 2 * len(_LATIN.findall(sample)) < sum(map(str.isalpha, sample)):
        return False
    tokens = words(sample)
    common = sum(word in STOP_WORDS and len(word) > 1 for word in tokens)
    return len(tokens) < 30 or common >= 0.1 * len(tokens)
