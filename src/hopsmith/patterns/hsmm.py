"""The neural hidden semi-Markov model: Yu et al., Eq. 1 to 4.

Shapes use B for the batch, T for terms, L for a segment's length, K for states and H for the width.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, pad

from hopsmith.patterns.terms import LONGEST_SEGMENT

type Ids = tuple[int, ...]
type Template = tuple[tuple[int, int], ...]  # each segment's state and length
OPENING = 0  # the id that is fed before a segment's first term
_AT_ONCE = 16  # prefixes; their logits then stay in the CPU's cache, which is three times as fast
_NEVER = -1e5  # in place of minus infinity, whose sums have no gradient


@dataclass(frozen=True, slots=True)
class Observed:
    """A question's terms, and the start and end of each run of them that may be a segment."""

    ids: Ids
    segments: tuple[tuple[int, int], ...]

    def __len__(self) -> int:
        return len(self.ids)


class SemiMarkov(nn.Module):
    """Each state emits a segment of up to L terms from a GRU, and hands over to another state."""

    def __init__(self, terms: int, states: int, width: int) -> None:
        super().__init__()
        self.terms = nn.Embedding(terms, width)
        self.states = nn.Parameter(torch.randn(states, width) * width**-0.25)
        self.first = nn.Parameter(torch.zeros(states))
        self.bias = nn.Parameter(torch.zeros(states, states))
        self.gates = nn.Parameter(1 + torch.randn(states, width) / 2)
        self.cell = nn.GRUCell(2 * width, width)
        self.output = nn.Linear(width, terms)

    def forward(self, questions: Sequence[Observed]) -> Tensor:
        """(B,): each question's log likelihood, over all its segmentations."""
        return self._backward(self.emissions(questions), questions, lambda x: x.logsumexp(-1))

    def viterbi(self, questions: Sequence[Observed]) -> list[Template]:
        """Each question's likeliest segmentation.

        With a maximum in place of each sum, the gradient is 1 on the best path and 0 elsewhere.
        """
        with torch.inference_mode(False), torch.enable_grad():
            with torch.no_grad():
                table = self.emissions(questions)
            best = self._backward(table.requires_grad_(), questions, lambda x: x.max(-1).values)
            (path,) = torch.autograd.grad(best.sum(), table)
        return [tuple((state, extra + 1) for _, extra, state in p.nonzero().tolist()) for p in path]

    def transitions(self) -> Tensor:
        """(K, K): Eq. 2, as logarithms. A state never follows itself."""
        scores = self.states @ self.states.T + self.bias
        same = torch.eye(len(scores), dtype=torch.bool, device=scores.device)
        return scores.masked_fill(same, _NEVER).log_softmax(-1)

    def emissions(self, questions: Sequence[Observed]) -> Tensor:
        """(B, T, L, K): Eq. 3 for each segment, by its start and length, as logarithms.

        The softmax is the cost. So it runs only for segments that are allowed, and once for each
        distinct prefix in the batch.
        """
        places = [
            (row, a, b) for row, question in enumerate(questions) for a, b in question.segments
        ]
        runs = [questions[row].ids[start:end] for row, start, end in places]
        steps = _numbered({run[:n] for run in runs for n in range(1, len(run) + 1)})
        contexts = _numbered({step[:-1] for step in steps})
        gated = self._hidden(contexts) * self.gates  # (context, K, H)
        before, term = (
            self._ids([contexts[s[:-1]] for s in steps]),
            self._ids([s[-1] for s in steps]),
        )
        chosen = torch.einsum("skh,sh->sk", _rows(gated, before), _rows(self.output.weight, term))
        totals = torch.cat(
            [self.output(part).logsumexp(-1) for part in torch.split(gated, _AT_ONCE)]
        )
        each = chosen + _rows(self.output.bias[:, None], term) - _rows(totals, before)
        each = pad(each, (0, 0, 0, 1))  # the last row is for terms past the end
        parts = [
            [steps[r[: n + 1]] if n < len(r) else len(steps) for n in range(LONGEST_SEGMENT)]
            for r in runs
        ]
        shape = len(questions), max(map(len, questions)), LONGEST_SEGMENT, len(self.states)
        where = self._ids([(row, start, end - start - 1) for row, start, end in places])
        return each.new_full(shape, _NEVER).index_put(
            tuple(where.T), embedding(self._ids(parts), each).sum(1)
        )

    def guides(self, states: Sequence[int], prefixes: Sequence[Ids]) -> Tensor:
        """(N, H): the vector v of section 2.3.1, for each state and the terms it has emitted."""
        own = self._ids(states)
        hidden = self.states.new_zeros(len(own), self.states.shape[1])
        fed = [(OPENING, *prefix) for prefix in prefixes]
        for offset in range(max(map(len, fed))):
            terms = self.terms(self._ids([ids[offset] if offset < len(ids) else 0 for ids in fed]))
            going = self._ids([offset < len(ids) for ids in fed]).bool()[:, None]
            hidden = self.cell(torch.cat([self.states[own], terms], -1), hidden).where(
                going, hidden
            )
        return hidden * self.gates[own]

    def _hidden(self, contexts: dict[Ids, int]) -> Tensor:
        """(context, K, H): each state's GRU after each prefix, from that of the one before it."""
        hidden = self.states.new_zeros(0, *self.states.shape)
        for length, group in groupby(contexts, len):
            level = list(group)
            terms = self.terms(self._ids([(OPENING, *prefix)[-1] for prefix in level]))
            shape = len(level), *self.states.shape
            inputs = torch.cat([self.states.expand(shape), terms[:, None].expand(shape)], -1)
            earlier = (
                _rows(hidden, self._ids([contexts[p[:-1]] for p in level])) if length else None
            )
            new = self.cell(
                inputs.flatten(0, 1), None if earlier is None else earlier.flatten(0, 1)
            )
            hidden = torch.cat([hidden, new.view(shape)])
        return hidden

    def _backward(
        self, table: Tensor, questions: Sequence[Observed], total: Callable[[Tensor], Tensor]
    ) -> Tensor:
        """Eq. 4. `total` sums over the last axis, or takes its best."""
        moves, ends = self.transitions(), self._ids([len(question) for question in questions])
        nothing = torch.zeros_like(table[:, 0, 0])
        ahead = [nothing] * LONGEST_SEGMENT  # β at the next L positions
        for position, segments in reversed(list(enumerate(table.unbind(1)))):
            opening = total(segments.mT + torch.stack(ahead, -1)) - math.log(LONGEST_SEGMENT)  # β*
            beta = total(moves + opening[:, None]).where((position < ends)[:, None], nothing)
            ahead = [beta, *ahead[:-1]]
        return total(self.first.log_softmax(0) + opening)

    def _ids(self, values: Sequence[object]) -> Tensor:
        return torch.tensor(values, dtype=torch.long, device=self.states.device)


def _numbered(runs: set[Ids]) -> dict[Ids, int]:
    """Shorter runs come first."""
    return {run: number for number, run in enumerate(sorted(runs, key=lambda r: (len(r), r)))}


def _rows(table: Tensor, rows: Tensor) -> Tensor:
    """``table[rows]``, whose gradient would add up repeated rows in a varying order."""
    return table.index_select(0, rows)
