"""Near-duplicates: questions that ask for the same fact, or in nearly the same words."""

from collections import defaultdict
from collections.abc import Hashable

from hopsmith.pipeline.tally import DUPLICATE
from hopsmith.records import Candidate, Chain, Checks, Reasoning
from hopsmith.text.names import content_words, name_key

_SIMILAR = 0.7  # the share of content words that two questions with one answer may not reach


class Asked:
    """The questions accepted so far."""

    def __init__(self) -> None:
        self._facts: set[Hashable] = set()
        self._by_answer: dict[str, list[frozenset[str]]] = defaultdict(list)

    def covers(self, chain: Chain) -> bool:
        """Whether an accepted question already asks what `chain` would."""
        return not self._facts.isdisjoint(_facts(chain))

    def check(self, candidate: Candidate, checks: Checks) -> Checks:
        """Add the last check to `checks`. A candidate that passes it counts as asked."""
        if not checks.verified:
            return checks
        own, others = content_words(candidate.question), self._by_answer[name_key(candidate.answer)]
        similar = any(len(own & other) >= _SIMILAR * len(own | other) for other in others)
        if similar or self.covers(candidate.chain):
            return Checks(
                False, checks.results | {DUPLICATE: False}, "an earlier question asks this"
            )
        others.append(own)
        self._facts.update(_facts(candidate.chain))
        return Checks(True, checks.results | {DUPLICATE: True})


def _facts(chain: Chain) -> list[Hashable]:
    """The entities that a question joins, whatever its words and in whichever direction."""
    starts = [start.entity for start in chain.starts]
    if chain.reasoning is not Reasoning.SEQUENCE:
        return [(chain.reasoning, frozenset(starts)), (chain.reasoning, chain.answer.entity)]
    ends = (starts[0], chain.steps[-1].known.entity)
    return [frozenset((end, chain.answer.entity)) for end in ends]
