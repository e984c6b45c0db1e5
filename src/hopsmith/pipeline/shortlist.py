"""Which candidates to check next, so that the likeliest to be good are written first."""

import heapq
from itertools import count

from hopsmith.records import Candidate

_PROMISING = 0.75  # a candidate with this chance of being good does not wait


class Shortlist:
    """Holds the doubtful candidates back, for as long as better ones keep coming."""

    def __init__(self) -> None:
        self._waiting: list[tuple[float, int, Candidate]] = []
        self._order = count()

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, candidate: Candidate) -> None:
        """Let `candidate` wait its turn. A comparison, which is computed, does not wait."""
        chance = 1.0 if candidate.confidence is None else candidate.confidence
        heapq.heappush(self._waiting, (-chance, next(self._order), candidate))

    def take(self, least: int) -> list[Candidate]:
        """Every promising candidate, and the best of the rest if those are fewer than `least`."""
        taken: list[Candidate] = []
        while self._waiting and (len(taken) < least or -self._waiting[0][0] >= _PROMISING):
            taken.append(heapq.heappop(self._waiting)[-1])
        return taken
