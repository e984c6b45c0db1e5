"""HotpotQA's and SQuAD's official scores for one prediction.

They are for reporting, and not for checking: they hold "3.5" equal to "35".
"""

import re
import string
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from hopsmith.records import SINGLE, Example

_PUNCTUATION = str.maketrans("", "", string.punctuation)
_ALL_OR_NOTHING = frozenset(("yes", "no", "noanswer"))


@dataclass(frozen=True, slots=True)
class Match:
    """How far a prediction agrees with the gold. The default is that of a missing one."""

    exact: float = 0.0
    precision: float = 0.0
    recall: float = 0.0

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    def joint(self, other: Match) -> Match:
        """HotpotQA's joint score of an answer and its support."""
        precision, recall = self.precision * other.precision, self.recall * other.recall
        return Match(self.exact * other.exact, precision, recall)


def normalised(answer: str) -> str:
    """In lower case, without ASCII punctuation or articles."""
    return " ".join(
        re.sub(r"\b(?:a|an|the)\b", " ", answer.lower().translate(_PUNCTUATION)).split()
    )


def answer_match(predicted: str, example: Example) -> Match:
    """SQuAD takes the best of its answers. HotpotQA gives no part marks around a yes or a no."""
    given, matches = normalised(predicted), []
    for gold in map(normalised, (example.answer, *example.other_answers)):
        shared = (Counter(given.split()) & Counter(gold.split())).total()
        strict = example.type != SINGLE and given != gold and {given, gold} & _ALL_OR_NOTHING
        if example.type == SINGLE and not example.answer:  # SQuAD 2.0, where there is no answer
            matches.append(Match(*[float(not given)] * 3))
        elif shared and not strict:
            precision, recall = shared / len(given.split()), shared / len(gold.split())
            matches.append(Match(float(given == gold), precision, recall))
        else:
            matches.append(Match(float(given == gold)))
    return max(matches, key=lambda match: (match.exact, match.f1))


def support_match(predicted: Iterable[tuple[str, int]], example: Example) -> Match:
    """The supporting facts, as sets of titles and sentence indices."""
    given, gold = set(predicted), set(example.supporting_facts)
    shared = len(given & gold)
    return Match(float(given == gold), shared / max(len(given), 1), shared / max(len(gold), 1))
