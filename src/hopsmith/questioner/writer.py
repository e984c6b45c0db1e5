"""What every network that writes whole questions is given, and can do."""

from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor, nn

from hopsmith.patterns.hsmm import Template
from hopsmith.questioner.content import Content

LONGEST_QUESTION = 48  # tokens


@dataclass(frozen=True, slots=True)
class Ask:
    """What to ask about, and in which pattern, if any."""

    content: Content
    template: Template = ()

    def __len__(self) -> int:
        return len(self.content)


class Writer(nn.Module):
    """A distribution over questions, to score with, to sample from, and to search."""

    def forward(self, asks: Sequence[Ask], questions: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Each question's log likelihood, and its number of tokens."""
        raise NotImplementedError

    def write(self, asks: Sequence[Ask], beams: int | None) -> list[str]:
        """The likeliest question for each ask by beam search, or with no `beams` a sample."""
        raise NotImplementedError
