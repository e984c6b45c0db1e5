"""The paper's four kinds of attention: section 2.3.3.

Shapes use B for the batch, J for the text's words, O for the answer's, N for the chain's nodes,
T for the question's words, and W for the width.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, scaled_dot_product_attention

from hopsmith.questioner.design import HEADS
from hopsmith.reader.interaction import masked_softmax

PERSPECTIVES = 8


class GraphAttention(nn.Module):
    """Eq. 5: a query plus what each head gathers from the nodes that it may see."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query, self.key, self.value = (nn.Linear(width, width, bias=False) for _ in range(3))

    def forward(self, queries: Tensor, nodes: Tensor, visible: Tensor) -> Tensor:
        """(B, T, W), from nodes (B, N, W) and a mask (B, T or 1, N)."""
        parts = self.query(queries), self.key(nodes), self.value(nodes)
        query, key, value = (part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts)
        gathered = scaled_dot_product_attention(query, key, value, visible[:, None])
        return queries + gathered.transpose(1, 2).flatten(2)


class GatedSelfAttention(nn.Module):
    """Wang et al. (2017): a gate decides how much each word takes from the rest of the text."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.key = nn.Linear(width, width, bias=False)
        self.both = nn.Linear(2 * width, 2 * width)

    def forward(self, text: Tensor, mask: Tensor) -> Tensor:
        """(B, J, W)."""
        attended = masked_softmax(text @ self.key(text).mT, mask[:, None], 2) @ text
        gate, change = self.both(torch.cat([text, attended], -1)).chunk(2, -1)
        return torch.lerp(text, change.tanh().to(text), gate.sigmoid().to(text))


class Perspectives(nn.Module):
    """Song et al. (2018): each word's cosines with the answer, under several learnt weightings.

    It is matched with the answer's last word, with a mean that it attends to, with the word that
    is most like it, and with each word in turn, keeping the best.
    """

    def __init__(self, width: int) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(4, PERSPECTIVES, width))

    def forward(self, text: Tensor, answer: Tensor, mask: Tensor) -> Tensor:
        """(B, J, 4 × PERSPECTIVES), from the answer (B, O, W) and its mask."""
        alike = normalize(text, dim=-1) @ normalize(answer, dim=-1).mT
        weights, rows = masked_softmax(alike, mask[:, None], 2), torch.arange(len(text))
        last = answer[rows, mask.sum(1) - 1]
        nearest = answer.gather(1, weights.argmax(2, keepdim=True).expand_as(text))
        matches = [
            (text * other) @ own.T / (_norms(text, own) * _norms(other, own))
            for other, own in zip(
                (last[:, None], weights @ answer, nearest), self.weights[:3].square(), strict=True
            )
        ]
        own = self.weights[3].square()
        scaled = answer[:, :, None] * own / _norms(answer, own)[..., None]  # (B, O, P, W)
        each = torch.einsum("bjw,bopw->bjop", text, scaled) / _norms(text, own)[:, :, None]
        best = each.masked_fill(~mask[:, None, :, None], -torch.inf).amax(2)
        return torch.cat([*matches, best], -1)


def _norms(vectors: Tensor, squares: Tensor) -> Tensor:
    """The length of each vector under each weighting, given the weights' squares."""
    return (vectors.square() @ squares.T + 1e-8).sqrt()


class Additive(nn.Module):
    """Eq. 6: the decoder's attention over the text."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_state = nn.Linear(width, width // 2)
        self.of_text = nn.Linear(width, width // 2, bias=False)
        self.score = nn.Linear(width // 2, 1, bias=False)

    def forward(self, states: Tensor, keys: Tensor, mask: Tensor) -> Tensor:
        """The weights, (B, T, J). `keys` is the text after `of_text`."""
        scores = self.score((self.of_state(states)[:, :, None] + keys[:, None]).tanh())[..., 0]
        return masked_softmax(scores, mask[:, None], 2)
