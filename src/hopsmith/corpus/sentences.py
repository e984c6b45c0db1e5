"""Cutting a data set's paragraphs into sentences, by rule, so that the indices never change."""

import re
from itertools import pairwise

_BOUNDARY = re.compile(r"[.!?][\"'”’)\]]*(?=\s+[\"'“‘(]?(\w))")
_ABBREVIATION = re.compile(
    r"\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|Rev|St|Mt|Ft|Jr|Sr|Gen|Col|Lt|Sgt|Capt|Gov|Sen|Rep|Bros"
    r"|No|Vol|vs|ca|approx|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.$"
)


def split_sentences(paragraph: str) -> tuple[str, ...]:
    """As in HotpotQA, each sentence keeps the space before it, so that they join to `paragraph`."""
    ends = [
        match.end()
        for match in _BOUNDARY.finditer(paragraph)
        if not match[1].islower()
        and not _ABBREVIATION.search(paragraph, max(0, match.start() - 8), match.end())
    ]
    return tuple(paragraph[start:end] for start, end in pairwise([0, *ends, len(paragraph)]))
