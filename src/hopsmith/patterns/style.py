"""How like a set of example questions another is, in its terms and in its template."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from random import Random

from spacy.language import Language

from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import NAME, phrase

_MOST_EXAMPLES = 200
_SHARPNESS = 6  # so that one close example counts for more than many distant ones
_LONGEST = 1000  # characters
_COMPARES = re.compile(
    rf"{NAME}\S* (?:, )?or (?:\S+ ){{0,3}}{NAME}|^(?:between|out of) |\bin common\b"
    rf"|^(?:are|is|was|were|do|does|did) .*{NAME} (?:and|\w+ than) "
)

type Shape = tuple[tuple[str, ...], tuple[int, ...]]  # a question's terms, and each one's state


class Style:
    """The phrasing of some questions. `comparisons` is the share of them that compare."""

    def __init__(self, examples: Sequence[str], patterns: Patterns, nlp: Language) -> None:
        self._patterns, self._nlp = patterns, nlp
        drawn = Random(0).sample(examples, min(_MOST_EXAMPLES, len(examples)))
        self._shapes = self._shapes_of([example[:_LONGEST] for example in drawn])
        texts = (" ".join(terms) for terms, _ in self._shapes)
        self.comparisons = sum(bool(_COMPARES.search(text)) for text in texts) / len(drawn)

    def nearest(self, wordings: Sequence[str]) -> str:
        """The wording that is most like the examples. The first wins a tie."""
        scores = list(map(self._likeness, self._shapes_of(wordings)))
        return wordings[scores.index(max(scores))]

    def _likeness(self, shape: Shape) -> float:
        return sum(
            sum(map(_ratio, shape, example, strict=True)) ** _SHARPNESS for example in self._shapes
        )

    def _shapes_of(self, questions: Sequence[str]) -> list[Shape]:
        """Which sort of name a question has, and how it quotes them, is not part of its style."""
        phrased, shapes = list(phrase(questions, self._nlp)), []
        for question, template in zip(phrased, self._patterns.templates(phrased), strict=True):
            terms = (
                NAME if len(t) > 1 and t[0] == "<" else t for t in question.terms if t not in '"“”'
            )
            states = (state for state, length in template for _ in range(length))
            shapes.append((tuple(terms), tuple(states)))
        return shapes


def _ratio(one: Sequence[object], other: Sequence[object]) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()
