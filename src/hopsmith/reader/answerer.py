"""Selecting paragraphs, reading them, and settling on one answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from hopsmith.reader.affirming import affirmed
from hopsmith.reader.comparing import compared
from hopsmith.reader.decoding import Query, Reading
from hopsmith.reader.model import Reader, log_odds
from hopsmith.reader.selector import Pick, Selector
from hopsmith.reader.windows import Place
from hopsmith.records import Titled

_MOST_READS = 3  # sets of paragraphs for one question
_SUPPORTS = 0.5  # the probability at which a sentence is named as support
# The selector wavers where a needed paragraph is missing, but also where a fact is repeated. So its
# log odds count only this far from their usual value.
_USUAL, _MOST_SWAY = 2.5, 2.5
_WORTH_READING = 0.05  # a set that the selector thinks less of is not read


@dataclass(frozen=True, slots=True)
class Finding:
    """A reading of the paragraphs in `pick`."""

    pick: Pick
    query: Query
    reading: Reading

    @property
    def score(self) -> float:
        """The log probability that these paragraphs are the ones, and hold an answer."""
        each = [max(chances, default=0.0) for chances in self.reading.support]
        used = sum(math.log(max(chance, 1e-3)) for chance in each) / max(len(each), 1)
        return self.pick.score + used - math.log1p(math.exp(-self.reading.margin))

    @property
    def margin(self) -> float:
        """The reader's margin for having an answer, swayed by the selector if it had a choice."""
        sway = 0.0 if self.pick.forced else log_odds(math.exp(self.pick.score)) - _USUAL
        return self.reading.margin + max(min(sway, _MOST_SWAY), -_MOST_SWAY)

    @property
    def probability(self) -> float:
        """What the networks give the answer, before calibration."""
        return math.exp(self.score) * self.reading.probability

    def support(self, *, every_paragraph: bool) -> list[Place]:
        """The supporting sentences, in hop order, by their paragraph's position in the pool."""
        places = []
        for number, chances in enumerate(self.reading.support):
            bar = min(_SUPPORTS, max(chances)) if every_paragraph else _SUPPORTS
            places += [
                (self.pick.hops[number], index)
                for index, chance in enumerate(chances)
                if chance >= bar or (number, index) == self.reading.place
            ]
        return places


class Answerer:
    """A reader with its selector. The selector is loaded only if it is needed."""

    def __init__(self, reader: Reader, selector: str | Path | None = None) -> None:
        self.reader, self._selector_folder = reader, selector

    @classmethod
    def load(cls, reader: str | Path | None = None, selector: str | Path | None = None) -> Self:
        """The models in these folders, or the shipped ones."""
        return cls(Reader.load(reader).frozen(), selector)

    @cached_property
    def selector(self) -> Selector:
        """The selector."""
        return Selector.load(self._selector_folder).frozen()

    def find(self, pools: Sequence[tuple[str, Sequence[Titled]]]) -> list[Finding]:
        """The best answer to each question from its paragraphs, none of which may be blank."""
        picks = [[Pick(tuple(range(len(pool))), forced=True)] for _, pool in pools]
        choosing = [
            i for i, (_, pool) in enumerate(pools) if len(pool) > 1 and self.reader.selective
        ]
        if choosing:
            for index, seen in zip(
                choosing, self.selector.look([pools[i] for i in choosing]), strict=True
            ):
                picks[index] = self.selector.picks(pools[index][0], seen)
        return self.read(pools, picks)

    def read(
        self, pools: Sequence[tuple[str, Sequence[Titled]]], picks: Sequence[Sequence[Pick]]
    ) -> list[Finding]:
        """Read each question's best pick, and the next for as long as it could turn out better."""
        best: dict[int, Finding] = {}
        for rank in range(_MOST_READS):
            due = {
                index: own[rank]
                for index, own in enumerate(picks)
                if rank < len(own)
                and (not rank or own[rank].score > max(best[index].score, math.log(_WORTH_READING)))
            }
            queries = [
                Query(pools[index][0], tuple(pools[index][1][hop] for hop in pick.hops))
                for index, pick in due.items()
            ]
            readings = self.reader.read(queries)
            for index, query, reading in zip(due, queries, readings, strict=True):
                finding = Finding(due[index], query, reading)
                if not rank or finding.score > best[index].score:
                    best[index] = finding
        found = [best[index] for index in range(len(pools))]
        for settle in (compared, affirmed):
            found = [
                replace(f, reading=settle(f.query, f.reading, self.reader.read)) for f in found
            ]
        return found

    def support(self, finding: Finding) -> list[Place]:
        """Each selected paragraph gives at least one sentence."""
        return finding.support(every_paragraph=self.reader.selective)

    def abstains(self, finding: Finding) -> bool:
        """Whether the paragraphs seem not to say."""
        return finding.margin < self.reader.calibration.least_margin
