"""Layers that turn one sequence of vectors into another: the paper's BiGRU, or a cheap stand-in."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn


def length_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """(row, position): true up to each row's length."""
    return (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).to(device)


class Runs:
    """A padded batch whose rows are made of runs, such as paragraphs."""

    def __init__(self, lengths: Sequence[Sequence[int]], device: torch.device) -> None:
        self.mask = length_mask([sum(row) for row in lengths], device)
        self._apart = length_mask([length for row in lengths for length in row], device)
        forwards = torch.arange(self._apart.shape[1], device=device)
        backwards = self._apart.sum(1, keepdim=True) - 1 - forwards
        self._mirror = torch.where(self._apart, backwards, forwards)[..., None]

    def split(self, rows: Tensor) -> Tensor:
        """A row for each run."""
        return _move(rows, self.mask, self._apart)

    def join(self, runs: Tensor) -> Tensor:
        """The inverse of `split`."""
        return _move(runs, self._apart, self.mask)

    def reverse(self, runs: Tensor) -> Tensor:
        """Each run backwards, with its padding still at the end."""
        return runs.gather(1, self._mirror.expand_as(runs))


def _move(values: Tensor, source: Tensor, target: Tensor) -> Tensor:
    return values.new_zeros(*target.shape, values.shape[-1]).index_put((target,), values[source])


class BiGRU(nn.Module):
    """Reads each run apart, which takes far fewer steps than one pass over ten paragraphs.

    Packed sequences would do the same, but their backward pass on a CPU is quadratic.
    """

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.forwards = nn.GRU(inputs, width // 2, batch_first=True)
        self.backwards = nn.GRU(inputs, width // 2, batch_first=True)

    def forward(self, rows: Tensor, runs: Runs) -> Tensor:
        """(B, T, inputs) gives (B, T, width)."""
        apart = runs.split(self.dropout(rows))
        both = self.forwards(apart)[0], runs.reverse(self.backwards(runs.reverse(apart))[0])
        return runs.join(torch.cat(both, -1))


class Pointwise(nn.Module):
    """In place of a BiGRU above a transformer, which has already mixed the tokens."""

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, width), nn.GELU())

    def forward(self, rows: Tensor, _runs: Runs) -> Tensor:
        """(B, T, inputs) gives (B, T, width)."""
        mixed: Tensor = self.layers(rows)
        return mixed
