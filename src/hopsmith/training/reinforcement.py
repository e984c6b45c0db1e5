"""The mixed loss of Yu et al., section 2.3.4, for any network that writes questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from hopsmith.questioner.writer import Ask
from hopsmith.records import Example


@dataclass(frozen=True, slots=True)
class QuestionLesson:
    """What the network is asked, and the example that has the gold question."""

    ask: Ask
    example: Example

    def __len__(self) -> int:
        return len(self.ask)


type Likelihood = Callable[[Sequence[Ask], Sequence[str]], tuple[Tensor, Tensor]]
type Reward = Callable[[Sequence[str], Sequence[Example]], Sequence[float]]


@dataclass(frozen=True, slots=True)
class MixedLoss:
    """γ times the policy gradient's loss, and the rest times the cross-entropy.

    `sample` draws a question for each ask, and `rewards` has each reward's weight.
    """

    sample: Callable[[Sequence[Ask]], list[str]]
    rewards: Mapping[Reward, float]
    gamma: float
    samples: int

    def __call__(
        self, network: Likelihood, batch: list[QuestionLesson], _: object = None
    ) -> Tensor:
        """Both parts are means over tokens."""
        repeated = [lesson for lesson in batch for _ in range(self.samples if self.gamma else 0)]
        drawn = self.sample([lesson.ask for lesson in repeated]) if repeated else []
        questions = [*(lesson.example.question for lesson in batch), *drawn]
        logs, lengths = network([lesson.ask for lesson in (*batch, *repeated)], questions)
        supervised = -logs[: len(batch)].sum() / lengths[: len(batch)].sum()
        if not drawn:
            return supervised
        advantages = self.advantages(drawn, [lesson.example for lesson in repeated]).to(logs)
        reinforced = -(advantages * logs[len(batch) :]).sum() / lengths[len(batch) :].sum()
        return self.gamma * reinforced + (1 - self.gamma) * supervised

    def advantages(self, drawn: Sequence[str], examples: Sequence[Example]) -> Tensor:
        """How much better each sample is than the others for its example.

        The rewards have unlike scales, so each is divided by its own spread in the batch.
        """
        total = torch.zeros(len(drawn))
        for reward, weight in self.rewards.items():
            groups = torch.tensor(reward(drawn, examples), dtype=torch.float).view(-1, self.samples)
            centred = (groups - groups.mean(1, keepdim=True)).flatten()
            total += weight * centred / (centred.std() + 1e-6)
        return total / sum(self.rewards.values())
