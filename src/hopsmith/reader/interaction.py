"""How a question and a context attend to each other: Cao and Liu, sections 4.4 and 4.5.

Shapes use B for the batch, T for the context's tokens, J for the question's, and W for 2d.
"""

import torch
from torch import Tensor, nn


def masked_softmax(scores: Tensor, mask: Tensor, dim: int) -> Tensor:
    """A softmax that gives no weight to padding."""
    return scores.masked_fill(~mask, -torch.inf).softmax(dim)


class Similarity(nn.Module):
    """Eq. 1 to 4, and 10 to 11. The dot product has a learnt scale, as in Yang et al."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.of_context = nn.Linear(width, 1, bias=False)
        self.of_question = nn.Linear(width, 1, bias=False)
        self.scale = nn.Parameter(torch.full((width,), width**-0.5))

    def forward(self, context: Tensor, question: Tensor) -> Tensor:
        """(B, T, W) and (B, J, W) give (B, T, J)."""
        scaled = context * self.scale + self.of_question.weight
        return torch.baddbmm(self.of_context(context), scaled, question.mT)


class Decomposition(nn.Module):
    """CGDe, Eq. 5 to 8: each question word takes on the context words that it stands for."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.similarity = Similarity(width)
        self.fuse = nn.Linear(3 * width, width, bias=False)

    def forward(self, context: Tensor, context_mask: Tensor, question: Tensor) -> Tensor:
        """The new question, (B, J, W)."""
        weights = masked_softmax(self.similarity(context, question), context_mask[..., None], 1)
        attended = weights.mT @ context
        fused: Tensor = self.fuse(torch.cat([question, attended, question * attended], -1))
        return fused


class Interaction(nn.Module):
    """Bi-DAF, with CGDe before it where `decompose`, and FGIn for its second half where `fine`."""

    def __init__(self, width: int, *, decompose: bool = False, fine: bool = False) -> None:
        super().__init__()
        self.decomposition = Decomposition(width) if decompose else None
        self.similarity = Similarity(width)
        self.fine = fine

    def forward(
        self, context: Tensor, context_mask: Tensor, question: Tensor, question_mask: Tensor
    ) -> tuple[Tensor, Tensor]:
        """G of Eq. 16, (B, T, 4W), and the similarities behind it, (B, T, J)."""
        if self.decomposition:
            question = self.decomposition(context, context_mask, question)
        scores = self.similarity(context, question)
        # Adding the mask needs no pass over the scores for its gradient, as filling would.
        real = scores + torch.where(question_mask, 0.0, -torch.inf).to(scores)[:, None]
        asked = real.softmax(2) @ question  # Eq. 14, 15
        if self.fine:
            weights = masked_softmax(scores, context_mask[..., None], 1)  # Eq. 12
            weighted = context * (weights * question_mask[:, None]).sum(2, keepdim=True)  # Eq. 13
            products = [context * weighted, weighted * asked]  # Eq. 17
        else:
            strongest = real.max(2).values
            summary = masked_softmax(strongest, context_mask, 1)[:, None] @ context  # Eq. 9
            products = [context * asked, context * summary]
        return torch.cat([context, asked, *products], -1), scores
