"""The paper's encoder: the text, fused with the answer, and the chain."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from hopsmith.patterns.terms import WORD
from hopsmith.questioner.attention import (
    PERSPECTIVES,
    GatedSelfAttention,
    GraphAttention,
    Perspectives,
)
from hopsmith.questioner.content import MASK, Content
from hopsmith.questioner.design import Design
from hopsmith.reader.mixers import BiGRU, Runs, length_mask
from hopsmith.reader.vectors import PieceVectors

ANSWER, BREAK = "<answer>", "<passage>"
_OTHER, _OF_ANSWER, _OF_BRIDGE = range(3)


@dataclass(frozen=True, slots=True)
class Memory:
    """What the decoder attends to. Each has a row for each question."""

    text: Tensor  # (B, J, W)
    text_mask: Tensor
    nodes: Tensor  # (B, N, W)
    node_mask: Tensor
    summary: Tensor  # (B, W)

    def __getitem__(self, rows: list[int]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))


def source_words(content: Content) -> list[str]:
    """The words that the encoder reads, and that the decoder may copy."""
    words = [BREAK]
    for passage in content.masked():
        for number, part in enumerate(passage.split(MASK)):
            words += [ANSWER] * bool(number) + WORD.findall(part)
        words.append(BREAK)
    return words


class Embedding(nn.Module):
    """A word's pretrained vector, narrowed, and whether it has a capital."""

    def __init__(self, vectors: PieceVectors, width: int) -> None:
        super().__init__()
        self._vectors = vectors
        self.narrow = nn.Linear(vectors.table.shape[1], width)
        self.capital = nn.Parameter(torch.randn(width) / 4)

    def forward(self, rows: Sequence[Sequence[str]]) -> Tensor:
        """(row, word, W), padded. Each distinct word is embedded once."""
        device, numbers = self.capital.device, dict[str, int]()
        ids = [torch.tensor([numbers.setdefault(w, len(numbers)) for w in row]) for row in rows]
        capitals = torch.tensor([[word[:1].isupper()] for word in numbers], device=device)
        table = self.narrow(self._vectors(list(numbers)).to(device)) + capitals * self.capital
        return nn.functional.embedding(pad_sequence(ids, True).to(device), table)


class Encoder(nn.Module):
    """The baseline has only the first BiGRU."""

    def __init__(self, design: Design, embedding: Embedding) -> None:
        super().__init__()
        width, self._guided = design.width, design.network == "guided"
        self._chain = self._guided and design.chain
        self.embedding = embedding
        self.roles = nn.Embedding(3, width)
        self.text = BiGRU(width, width, design.dropout)
        if self._guided:
            self.answer = BiGRU(width, width, design.dropout)
            self.self_attention = GatedSelfAttention(width)
            self.perspectives = Perspectives(width)
            self.fuse = BiGRU(width + 4 * PERSPECTIVES, width, design.dropout)
        if self._chain:
            self.graph = GraphAttention(width)

    def forward(self, contents: Sequence[Content]) -> Memory:
        """Encode a batch."""
        sources = list(map(source_words, contents))
        runs = self._runs(sources)
        roles = [torch.tensor(self._roles(*pair)) for pair in zip(sources, contents, strict=True)]
        marks = self.roles(pad_sequence(roles, True).to(runs.mask.device))
        text = self.text(self.embedding(sources) + marks, runs)
        forwards, backwards = text.chunk(2, -1)
        last = forwards[torch.arange(len(text)), runs.mask.sum(1) - 1]
        summary = torch.cat([last, backwards[:, 0]], -1)
        if self._guided:
            named = (content.nodes[: 1 + content.bridges * self._chain] for content in contents)
            entities = [[w for name in own for w in (*WORD.findall(name), BREAK)] for own in named]
            asked = self._runs(entities)
            answer = self.answer(self.embedding(entities), asked)
            text = self.self_attention(text, runs.mask)
            matches = self.perspectives(text, answer, asked.mask)
            text = text + self.fuse(torch.cat([text, matches], -1), runs)
        nodes, mask = self._nodes(contents) if self._chain else (text[:, :0], runs.mask[:, :0])
        return Memory(text, runs.mask, nodes, mask, summary)

    def _runs(self, rows: list[list[str]]) -> Runs:
        return Runs([[len(row)] for row in rows], self.roles.weight.device)

    def _roles(self, words: list[str], content: Content) -> list[int]:
        bridges = content.nodes[1 : 1 + content.bridges * self._chain]
        roles = dict.fromkeys(WORD.findall(" ".join(bridges)), _OF_BRIDGE)
        roles |= dict.fromkeys([ANSWER, *WORD.findall(content.answer)], _OF_ANSWER)
        return [roles.get(word, _OTHER) for word in words]

    def _nodes(self, contents: Sequence[Content]) -> tuple[Tensor, Tensor]:
        """Each node after it has attended to its neighbours."""
        device = self.roles.weight.device
        mask = length_mask([len(content.nodes) for content in contents], device)
        names = self.embedding([[name or ANSWER for name in c.nodes] for c in contents])
        roles = torch.full(mask.shape, _OTHER)
        joined = torch.eye(mask.shape[1], dtype=torch.bool).repeat(len(contents), 1, 1)
        for row, content in enumerate(contents):
            roles[row, 0], roles[row, 1 : 1 + content.bridges] = _OF_ANSWER, _OF_BRIDGE
            for one, other in content.edges:
                joined[row, one, other] = joined[row, other, one] = True
        nodes = names + self.roles(roles.to(device))
        return self.graph(nodes, nodes, joined.to(device)), mask
