"""A question as terms, with each name and number replaced by its type, and where it may be cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from spacy.language import Language
from spacy.tokens import Doc

LONGEST_SEGMENT = 4  # terms; L in the paper
NAME, NUMBER = "<name>", "<number>"
WORD = re.compile(
    r"['’]s\b|\d+(?:[.,:]\d+)+|(?:[A-Z]\.){2,}|\w+(?:(?:[-/]|['’](?!s\b))\w+)*|[^\w\s]"
)
_TYPES = {
    (NAME, "PERSON"): "<person>",
    (NAME, "GPE"): "<place>",
    (NAME, "LOC"): "<place>",
    (NAME, "NORP"): "<nationality>",
    (NAME, "DATE"): "<date>",
    (NUMBER, "DATE"): "<date>",
}
_OPENERS = frozenset(
    "a after an and are as at before between both by can could did do does during for from had "
    "has have how if in is name of on out the this to under was were what when where which who "
    "whom whose with".split()
)
_OF_A_VERB = ("AUX", "VERB", "PART")


@dataclass(frozen=True, slots=True)
class Phrased:
    """`starts` has each term's offset in `text`, and `cuts` the terms that may open a segment."""

    text: str
    terms: tuple[str, ...]
    starts: tuple[int, ...]
    cuts: tuple[int, ...]

    def segments(self) -> Iterator[tuple[int, int]]:
        """The start and end of each run of terms that may be one segment."""
        edges = (*self.cuts, len(self.terms))
        for index, start in enumerate(self.cuts):
            ends = edges[index + 1 : index + 1 + LONGEST_SEGMENT]
            yield from ((start, end) for end in ends if end - start <= LONGEST_SEGMENT)


def terms_of(words: Sequence[str]) -> list[tuple[int, str]]:
    """Each term, after the position of its first word. A run of capitalised words is one term.

    Only shapes decide, so a decoder can tell how far it has got in a pattern from what it wrote.
    """
    terms: list[tuple[int, str]] = []
    for position, word in enumerate(words):
        is_name = word[0].isupper() and (position or word.lower() not in _OPENERS)
        term = NAME if is_name else NUMBER if word[0].isdigit() else word.lower()
        if not (is_name and terms and terms[-1][1] == NAME):
            terms.append((position, term))
    return terms


def phrase(questions: Iterable[str], nlp: Language) -> Iterator[Phrased]:
    """Parse each question."""
    unused = [name for name in nlp.pipe_names if "lemmatizer" in name]
    return map(_phrased, nlp.pipe(questions, disable=unused, batch_size=256))


def _phrased(doc: Doc) -> Phrased:
    words = list(WORD.finditer(doc.text))
    shaped = terms_of([word[0] for word in words])
    starts = [words[position].start() for position, _ in shaped]
    labels = {place: e.label_ for e in doc.ents for place in range(e.start_char, e.end_char)}
    terms = [
        _TYPES.get((term, labels.get(start, "")), term)
        for start, (_, term) in zip(starts, shaped, strict=True)
    ]
    inside = {place for start, end in _phrases(doc) for place in range(start + 1, end)}
    edges = [index for index, start in enumerate(starts) if not index or start not in inside]
    cuts = [
        cut
        for first, end in pairwise([*edges, len(terms)])
        for cut in (range(first, end) if end - first > LONGEST_SEGMENT else [first])
    ]
    return Phrased(doc.text, tuple(terms), tuple(starts), tuple(cuts))


def _phrases(doc: Doc) -> Iterator[tuple[int, int]]:
    """The names, the noun phrases, and the verbs with their auxiliaries."""
    yield from ((span.start_char, span.end_char) for span in (*doc.ents, *doc.noun_chunks))
    for is_verbal, run in groupby(doc, lambda t: t.pos_ in _OF_A_VERB or t.dep_ == "prt"):
        if is_verbal:
            tokens = list(run)
            yield tokens[0].idx, tokens[-1].idx + len(tokens[-1])
