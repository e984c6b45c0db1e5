"""The fusion block of DFGN (Qiu et al., 2019), which Yu et al. train on their questions.

Shapes use B for the batch, T for the context's tokens, J for the question's, N for the entities
and W for the width.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import leaky_relu

from hopsmith.reader.entities import Graphs
from hopsmith.reader.interaction import Interaction, masked_softmax


class Fusion(nn.Module):
    """One hop: from tokens to entities, along the graph's edges, and back to the tokens."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.match = nn.Linear(2 * width, width, bias=False)
        self.message = nn.Linear(2 * width, width)
        self.edge = nn.Linear(width, 2, bias=False)
        self.attend = Interaction(width)
        self.narrow = nn.Linear(4 * width, width)
        self.back = nn.LSTM(2 * width, width, batch_first=True)

    def forward(
        self, context: Tensor, question: Tensor, asked: Tensor, graphs: Graphs
    ) -> tuple[Tensor, Tensor]:
        """The new context, (B, T, W), and the new question, (B, J, W). `asked` is its mask."""
        nodes = self.spread(self.pool(context, graphs), question, asked, graphs)
        visible = graphs.tokens.any(2)
        visible[:, 0] = True  # a window with no entity has one node of zeros to attend to
        question = self.narrow(self.attend(question, asked, nodes, visible)[0])
        written, _ = self.back(torch.cat([context, graphs.tokens.to(nodes).mT @ nodes], -1))
        return context + written, question

    @staticmethod
    def pool(context: Tensor, graphs: Graphs) -> Tensor:
        """(B, N, 2W): the mean and the maximum of each entity's tokens."""
        row, node, token = graphs.tokens.nonzero().T
        batch, size, _ = graphs.tokens.shape
        empty, states = context.new_zeros(batch * size, context.shape[2]), context[row, token]
        places = (row * size + node)[:, None].expand_as(states)
        both = [
            empty.scatter_reduce(0, places, states, how, include_self=False)
            for how in ("mean", "amax")
        ]
        return torch.cat(both, -1).view(batch, size, -1)

    def spread(self, nodes: Tensor, question: Tensor, asked: Tensor, graphs: Graphs) -> Tensor:
        """(B, N, W): each entity shares its message out, as far as the question lets it through."""
        query = (question * asked[..., None]).sum(1) / asked.sum(1, keepdim=True)
        mask = (self.match(nodes) @ query[..., None] / query.shape[1] ** 0.5).sigmoid()
        messages = self.message(mask * nodes)
        sending, receiving = self.edge(messages).unbind(-1)
        shares = masked_softmax(
            leaky_relu(sending[..., None] + receiving[:, None]), graphs.edges, 2
        )
        received: Tensor = (shares.mT @ messages).relu()
        return received * graphs.tokens.any(2, keepdim=True)
