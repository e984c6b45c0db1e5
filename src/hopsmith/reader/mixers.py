"""Layers that turn one sequence of vectors into another: the paper's BiGRU, or a cheap stand-in."""

from collections.abc import Sequence
from functools import cache, partial

import torch
from torch import Tensor, nn

_STRETCH = 24  # steps of a GRU, after which the runs that have ended leave the batch


def length_mask(lengths: Sequence[int], device: torch.device) -> Tensor:
    """(row, position): true up to each row's length."""
    return (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).to(device)


class _Route:
    """The order in which a GRU meets the tokens of some runs: a stretch of steps at a time."""

    def __init__(self, mask: Tensor, lengths: list[int], *, backwards: bool) -> None:
        sizes = torch.tensor(lengths)
        starts = mask.cpu().flatten().nonzero()[sizes.cumsum(0) - sizes, 0]
        sizes, order = sizes.sort(descending=True, stable=True)
        steps = torch.arange(max(lengths))[:, None]  # (step, run)
        offsets = (sizes - 1 - steps).clamp(min=0) if backwards else steps.minimum(sizes - 1)
        stretches = [
            (slice(first, first + _STRETCH), slice(sum(size > first for size in lengths)))
            for first in range(0, len(steps), _STRETCH)
        ]
        places, inside = starts[order] + offsets, steps < sizes
        flat = torch.cat([places[stretch].flatten() for stretch in stretches])
        real = torch.cat([inside[stretch].flatten() for stretch in stretches]).nonzero()[:, 0]
        self.shapes = [places[stretch].shape for stretch in stretches]
        self.flat, self.real, self.home = (own.to(mask.device) for own in (flat, real, flat[real]))


class Runs:
    """A padded batch whose rows are made of runs, such as paragraphs."""

    def __init__(self, lengths: Sequence[Sequence[int]], device: torch.device) -> None:
        self.mask = length_mask([sum(row) for row in lengths], device)
        self._route = cache(partial(_Route, self.mask, [size for row in lengths for size in row]))

    def recur(self, gru: nn.GRU, rows: Tensor, *, backwards: bool) -> Tensor:
        """The GRU's states over each run apart, in the shape of `rows`, and zero at the padding."""
        route = self._route(backwards=backwards)
        met = rows.flatten(0, 1).index_select(0, route.flat)
        inputs = torch.split(met, [shape.numel() for shape in route.shapes])
        states, hidden = [], rows.new_zeros(1, route.shapes[0][1], gru.hidden_size)
        for shape, part in zip(route.shapes, inputs, strict=True):
            output, hidden = gru(part.view(*shape, -1), hidden[:, : shape[1]])
            states.append(output.flatten(0, 1))
        found = torch.cat(states).index_select(0, route.real)
        blank = found.new_zeros(self.mask.numel(), found.shape[1])
        return blank.index_copy(0, route.home, found).view(*self.mask.shape, -1)


class BiGRU(nn.Module):
    """Reads each run apart, which takes far fewer steps than one pass over ten paragraphs.

    Packed sequences would do the same, but their backward pass on a CPU is quadratic. Dropout
    takes the same units from every token of a row, as in Yang et al.
    """

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.dropout = nn.Dropout(dropout)
        self.forwards = nn.GRU(inputs, width // 2)
        self.backwards = nn.GRU(inputs, width // 2)

    def forward(self, rows: Tensor, runs: Runs) -> Tensor:
        """(B, T, inputs) gives (B, T, width)."""
        dropped = self.dropout(rows.new_ones(len(rows), 1, rows.shape[2])) * rows
        ahead = runs.recur(self.forwards, dropped, backwards=False)
        return torch.cat([ahead, runs.recur(self.backwards, dropped, backwards=True)], -1)


class Pointwise(nn.Module):
    """In place of a BiGRU above a transformer, which has already mixed the tokens."""

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Dropout(dropout), nn.Linear(inputs, width), nn.GELU())

    def forward(self, rows: Tensor, _runs: Runs) -> Tensor:
        """(B, T, inputs) gives (B, T, width)."""
        mixed: Tensor = self.layers(rows)
        return mixed
