"""A mean, and how far another sample of questions could move it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Score:
    """A percentage, with its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, items: Sequence[float]) -> Self:
        """From each question's score between 0 and 1. The same scores give the same interval."""
        scores, random = 100 * np.asarray(items, dtype=float), np.random.default_rng(0)
        means = [random.choice(scores, len(scores)).mean() for _ in range(_RESAMPLES)]
        low, high = np.percentile(means, [2.5, 97.5])
        return cls(*(round(float(figure), 2) for figure in (scores.mean(), low, high)))
