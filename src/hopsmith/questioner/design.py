"""The choices that make a questioner's network."""

from dataclasses import dataclass
from enum import StrEnum

from hopsmith.records import HopsmithError
from hopsmith.runtime.weights import FLAN_T5

HEADS = 4  # of the attention over the chain
_NETWORKS = ("seq2seq", "guided", "baseline")


class Draw(StrEnum):
    """Where a question's pattern comes from, when there is no gold question to take it from."""

    NONE = "none"
    UNIFORM = "uniform"  # any of the training questions' patterns, as in the paper
    MATCHED = "matched"  # one of those with the same kind of reasoning and of answer


@dataclass(frozen=True, kw_only=True)
class Design:
    """A pretrained seq2seq model, the paper's guided network, or that network's bare core."""

    network: str = "seq2seq"
    base: str = FLAN_T5.name  # the other networks use only its embedding table
    rank: int = 8  # of the seq2seq model's adapter
    width: int = 300
    dropout: float = 0.3
    chain: bool = True
    draw: str = "none"
    beams: int = 4

    def __post_init__(self) -> None:
        for name, choices in (("network", _NETWORKS), ("draw", tuple(Draw))):
            if (value := getattr(self, name)) not in choices:
                raise HopsmithError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        if min(self.rank, self.width, self.beams) < 1 or self.width % HEADS:
            raise HopsmithError(
                f"rank, width and beams must be above zero, and width a multiple of {HEADS}."
            )
        if not 0 <= self.dropout < 1:
            raise HopsmithError("dropout must be at least 0 and below 1.")
