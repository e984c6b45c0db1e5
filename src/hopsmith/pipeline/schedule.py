"""Which chains to try next: the best ones, spread over kinds, files, entities and relations."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from random import Random

from hopsmith.records import Chain, Reasoning

_Lane = tuple[Reasoning, int]  # a kind of reasoning, and a number of hops
_COMPARING = Reasoning.COMPARISON, 2
_SHARES: dict[_Lane, float] = {
    (Reasoning.SEQUENCE, 2): 0.72,
    (Reasoning.SEQUENCE, 3): 0.05,
    (Reasoning.INTERSECTION, 2): 0.12,
    _COMPARING: 0.11,
}
# The weight and the power of a feature's earlier uses. A long run has to repeat the good relations.
_PENALTIES = {"file": (0.3, 1), "entity": (0.5, 1), "step": (0.5, 1), "relation": (0.4, 0.5)}
_TRIES_PER_USE = 15  # this many rejected chains weigh as much as one question
_JITTER = 0.5  # how far the seed can move a chain's score


class Schedule:
    """Hands out chains. The order depends only on the chains, the seed and the outcomes so far.

    `comparisons` is the share of those to aim at, in place of the usual one.
    """

    def __init__(
        self, chains: Iterable[Chain], seed: int, comparisons: float | None = None
    ) -> None:
        random, self._shares = Random(seed), dict(_SHARES)
        if comparisons is not None:
            wanted = min(max(comparisons, 0.01), 0.99)  # so a kind can still fill in for the rest
            self._shares[_COMPARING] = wanted / (1 - wanted) * (1 - _SHARES[_COMPARING])
        self._uses: Counter[Hashable] = Counter()
        self._heaps: dict[_Lane, list[tuple[float, int, float, Chain]]] = {k: [] for k in _SHARES}
        for order, chain in enumerate(chains):
            cost = random.uniform(0, _JITTER) - chain.score
            heapq.heappush(self._heaps[_lane(chain)], (cost, order, cost, chain))

    def take(self, size: int, worth_trying: Callable[[Chain], bool]) -> list[Chain]:
        """Up to `size` chains, which are spread as if each would give a question."""
        taken: list[Chain] = []
        while len(taken) < size and (open_lanes := [k for k, heap in self._heaps.items() if heap]):
            chain = self._pop(
                min(open_lanes, key=lambda k: (self._used(k) + 0.5) / self._shares[k])
            )
            if worth_trying(chain):
                self._count(chain, _TRIES_PER_USE)
                taken.append(chain)
        for chain in taken:
            self._count(chain, 1 - _TRIES_PER_USE)
        return taken

    def accept(self, chain: Chain) -> None:
        """Note that a chain gave a question."""
        self._count(chain, _TRIES_PER_USE - 1)

    def _used(self, key: Hashable) -> float:
        return self._uses[key] / _TRIES_PER_USE

    def _penalty(self, feature: tuple[str, Hashable]) -> float:
        weight, power = _PENALTIES[feature[0]]
        return weight * math.pow(self._used(feature), power)

    def _count(self, chain: Chain, amount: int) -> None:
        for key in (_lane(chain), *_features(chain)):
            self._uses[key] += amount

    def _pop(self, lane: _Lane) -> Chain:
        """The lane's cheapest chain. Costs are brought up to date only as they reach the top."""
        heap = self._heaps[lane]
        while True:
            stale, order, base, chain = heapq.heappop(heap)
            cost = base + sum(map(self._penalty, _features(chain)))
            if cost <= stale:
                return chain
            heapq.heappush(heap, (cost, order, base, chain))


def _lane(chain: Chain) -> _Lane:
    return chain.reasoning, len(chain.steps)


def _features(chain: Chain) -> Iterator[tuple[str, Hashable]]:
    yield from (("file", source) for source in chain.sources)
    yield from (("entity", mention.entity) for mention in (*chain.starts, *chain.bridges))
    yield from (("step", (step.known.entity, step.target.entity)) for step in chain.steps)
    yield "relation", (chain.reasoning, chain.steps[-1].relation)
