"""The choices that make a reader's network."""

from dataclasses import dataclass

from hopsmith.records import HopsmithError
from hopsmith.runtime.weights import ROBERTA_SQUAD

_CHOICES = {
    "encoder": ("transformer", "gru"),
    "interaction": ("cgde-fgin", "cgde", "fgin", "bidaf", "dfgn"),
}


@dataclass(frozen=True, kw_only=True)
class Design:
    """A transformer reads what the selector picks. The paper's GRUs read every paragraph."""

    encoder: str = "transformer"
    interaction: str = "cgde-fgin"
    base: str = ROBERTA_SQUAD.name  # the GRUs use only its embedding table
    vectors: str = ""  # a file in GloVe's format, for the GRUs to use in place of that table
    rank: int = 16  # of the transformer's adapter
    layers: int = 8  # how many of the transformer's top layers are adapted
    width: int = 128  # 2d in the paper
    dropout: float = 0.0

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise HopsmithError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
        if min(self.rank, self.layers, self.width) < 1 or self.width % 2:
            raise HopsmithError("rank, layers and width must be above zero, and width even.")
        if not 0 <= self.dropout < 1:
            raise HopsmithError("dropout must be at least 0 and below 1.")
