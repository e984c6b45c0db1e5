"""A score, and how far another sample of questions could move it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Rows = NDArray[np.int_]
type Statistic = Callable[[Rows], float]  # of the questions at these positions, as a share
_RESAMPLES = 1000


def mean_of(items: ArrayLike) -> Statistic:
    """The statistic that averages each question's own score."""
    scores = np.asarray(items, dtype=float)
    return lambda rows: float(scores[rows].mean())


@dataclass(frozen=True, slots=True)
class Score:
    """A percentage, with its 95% bootstrap interval. The same scores give the same interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, items: Sequence[float]) -> Self:
        """From each question's score between 0 and 1."""
        return cls.resampled(mean_of(items), len(items))

    @classmethod
    def resampled(cls, statistic: Statistic, size: int, minus: Statistic = lambda _: 0.0) -> Self:
        """From a statistic of `size` questions, or its paired difference from another."""
        random = np.random.default_rng(0)
        samples = chain(
            [np.arange(size)], (random.integers(size, size=size) for _ in range(_RESAMPLES))
        )
        whole, *rest = (100 * (statistic(rows) - minus(rows)) for rows in samples)
        return cls(*(round(float(n), 2) for n in (whole, *np.percentile(rest, [2.5, 97.5]))))
