"""Which candidates to check next, so that the likeliest to be good are written first."""

import heapq
from collections import Counter, defaultdict
from itertools import count

from hopsmith.chains.attributes import is_in_name
from hopsmith.records import Candidate, Kind

_PROMISING = 0.75  # a candidate with this chance of being good is promising
_FEW, _MOST = 5, 0.18  # a number of questions, and past that the share, that may ask one thing
_CROWDED = 0.6  # the chance that any further one counts as having
_NEAR = 0.85  # the share of its chance that counts, for hops within one document


class Shortlist:
    """Holds candidates back for as long as better ones keep coming.

    Those are the doubtful ones, those from one document, and those that ask what many others do,
    such as a birth date.
    """

    def __init__(self) -> None:
        self._waiting: dict[str, list[tuple[float, int, Candidate]]] = defaultdict(list)
        self._asked: Counter[str] = Counter()
        self._order = count()

    def __bool__(self) -> bool:
        return any(self._waiting.values())

    def add(self, candidate: Candidate) -> None:
        """Let `candidate` wait its turn. A comparison is computed, and so counts as sure."""
        chance = 1.0 if candidate.confidence is None else candidate.confidence
        chance *= _NEAR if len(candidate.chain.sources) == 1 else 1
        heapq.heappush(self._waiting[_topic(candidate)], (-chance, next(self._order), candidate))

    def accept(self, candidate: Candidate) -> None:
        """Note that `candidate` has become a question."""
        self._asked[_topic(candidate)] += 1

    def take(self, least: int) -> list[Candidate]:
        """Every promising candidate, and the best of the rest if those are fewer than `least`."""
        taken: list[Candidate] = []
        asked = self._asked.copy()
        while self:
            most = max(_FEW, _MOST * asked.total())
            chance, _, topic = max(
                (min(-own[0][0], 1 if asked[topic] < most else _CROWDED), -asked[topic], topic)
                for topic, own in self._waiting.items()
                if own
            )
            if len(taken) >= least and chance < _PROMISING:
                break
            taken.append(heapq.heappop(self._waiting[topic])[-1])
            asked[topic] += 1
        return taken


def _topic(candidate: Candidate) -> str:
    """What a question asks of its last entity, in one word."""
    step = candidate.chain.steps[-1]
    kind, relation = step.target.entity.kind, step.relation
    if is_in_name(step) and step.known.entity.kind is Kind.WORK:
        return "released"
    return kind if kind in (Kind.NATIONALITY, Kind.ROLE) else relation.partition(" ")[0]
