"""How likely a worded chain is to make a good question, by a model fitted to judged ones.

A question is good if each of its steps is, and they join well. Each of those is a logistic
regression, and the question's chance is their product.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from hopsmith.generator.features import (
    Features,
    crossed,
    fact_features,
    join_features,
    step_features,
)
from hopsmith.generator.prompts import Phrase, Task
from hopsmith.records import Chain, Step
from hopsmith.runtime.weights import SHIPPED

LEAST_CONFIDENCE = 0.6


@dataclass(frozen=True, slots=True)
class Critic:
    """The weights of the features of a fact that is not worded yet, of a step, and of a join."""

    fact: Mapping[str, float]
    step: Mapping[str, float]
    join: Mapping[str, float]

    @classmethod
    def load(cls) -> Self:
        """The shipped weights."""
        return cls(**json.loads((SHIPPED / "critic" / "critic.json").read_text(encoding="utf-8")))

    def of_fact(self, step: Step, task: Task) -> float:
        """The chance that the generator will word a step, and word it well."""
        return _chance(self.fact, crossed(fact_features(step, task)))

    def of_step(self, step: Step, task: Task, phrase: Phrase) -> float:
        """The chance that a wording is grammatical and true, and picks out its target."""
        return _chance(self.step, step_features(step, task, phrase))

    def of_join(self, chain: Chain, phrases: Sequence[str]) -> float:
        """The chance that a sequence of good steps reads well, and needs them all."""
        return _chance(self.join, join_features(chain, phrases))


def _chance(weights: Mapping[str, float], features: Features) -> float:
    score = sum(weights.get(name, 0.0) * value for name, value in features.items())
    return 1 / (1 + math.exp(-max(score, -30.0)))
