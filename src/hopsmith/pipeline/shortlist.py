"""Which candidates to check next, so that the likeliest to be good are written first."""

import heapq
from collections import Counter
from itertools import count

from hopsmith.records import Candidate, Kind

_PROMISING = 0.75  # a candidate with this chance of being good does not wait
_FEW, _MOST = 5, 0.2  # a number of questions, and past that the share, that may ask one thing


class Shortlist:
    """Holds the doubtful candidates back, for as long as better ones keep coming.

    Those that ask for what many others already do, such as a birth date, wait until the very end.
    """

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Candidate]] = []
        self._surplus: list[Candidate] = []
        self._topics: Counter[str] = Counter()
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._waiting or self._surplus)

    def add(self, candidate: Candidate) -> None:
        """Let `candidate` wait its turn. A comparison, which is computed, does not wait."""
        chance = 1.0 if candidate.confidence is None else candidate.confidence
        heapq.heappush(self._waiting, (-chance, next(self._order), candidate))

    def accept(self, candidate: Candidate) -> None:
        """Note that `candidate` has become a question."""
        self._topics[_topic(candidate)] += 1

    def take(self, least: int, *, ending: bool = False) -> list[Candidate]:
        """Every promising candidate, and the best of the rest if those are fewer than `least`.

        When it is `ending`, no more will be added.
        """
        taken: list[Candidate] = []
        topics = self._topics.copy()
        while self._waiting and (len(taken) < least or -self._waiting[0][0] >= _PROMISING):
            candidate = heapq.heappop(self._waiting)[-1]
            if topics[_topic(candidate)] < max(_FEW, _MOST * topics.total()):
                topics[_topic(candidate)] += 1
                taken.append(candidate)
            else:
                self._surplus.append(candidate)
        if ending and not taken:
            self._surplus.sort(key=lambda candidate: topics[_topic(candidate)])
            taken, self._surplus = self._surplus[:least], self._surplus[least:]
        return taken


def _topic(candidate: Candidate) -> str:
    """What a question asks of its last entity, in one word."""
    step = candidate.chain.steps[-1]
    kind, relation = step.target.entity.kind, step.relation
    if kind is Kind.DATE and relation.endswith(f" {kind}"):  # "a 1994 film"
        return "released"
    return kind if kind in (Kind.NATIONALITY, Kind.ROLE) else relation.partition(" ")[0]
