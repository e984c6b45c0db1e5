"""The two ways to turn a question and its context into vectors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForQuestionAnswering

from hopsmith.reader.design import Design
from hopsmith.reader.mixers import BiGRU, Pointwise, Runs
from hopsmith.reader.transformer import Transformer, gather
from hopsmith.reader.vectors import FileVectors, PieceVectors
from hopsmith.reader.windows import Tokens, Window
from hopsmith.runtime.weights import BaseModel

_WORD = re.compile(r"\w+|[^\w\s]")
_CHARACTERS, _LONGEST_WORD, _CHARACTER_WIDTH, _FILTERS, _KERNEL = 512, 16, 8, 100, 5


@dataclass(frozen=True, slots=True)
class Encoded:
    """U and H of the paper, and what a pretrained model already thinks of the answer."""

    question: Tensor  # (B, J, W)
    context: Tensor  # (B, T, W)
    edges: Tensor  # (B, T, 2): its logits for the answer's first and last token
    no_answer: Tensor  # (B,): its logit for having none
    summary: Tensor  # (B, W)


class TransformerEncoder(nn.Module):
    """A pretrained question-answering model, whose own answer the heads only have to correct."""

    mixer = Pointwise

    def __init__(self, design: Design, base: BaseModel) -> None:
        super().__init__()
        self.transformer = Transformer(
            base,
            AutoModelForQuestionAnswering,
            rank=design.rank,
            layers=design.layers,
            num_labels=2,  # an answer's two edges; a ranker's own settings say one
        )
        self.narrow = nn.Sequential(
            nn.Linear(self.transformer.hidden, design.width), nn.LayerNorm(design.width)
        )
        self.window, self.tokenize = self.transformer.window, self.transformer.tokenize

    def forward(self, windows: Sequence[Window], _asked: Runs, _context: Runs) -> Encoded:
        """Encode a batch."""
        output = self.transformer(windows)
        states = self.narrow(output.states)
        edges = torch.stack([output.task.start_logits, output.task.end_logits], -1)
        return Encoded(
            gather(states, output.questions),
            gather(states, output.contexts),
            gather(edges, output.contexts),
            edges[:, 0].sum(-1),
            states[:, 0],
        )


class Highway(nn.Module):
    """One layer of Srivastava et al.: a gate mixes the input with a function of it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.both = nn.Linear(width, 2 * width)

    def forward(self, inputs: Tensor) -> Tensor:
        """The same shape as `inputs`."""
        gate, change = self.both(inputs).chunk(2, -1)
        return torch.lerp(inputs, change.relu().to(inputs), gate.sigmoid().to(inputs))


class WordEncoder(nn.Module):
    """Sections 4.2 and 4.3: word vectors and a character CNN, two highway layers, and a BiGRU."""

    mixer = BiGRU
    window = 2550  # words; the paper cuts a context off here, and we go on in another window

    def __init__(self, design: Design, vectors: PieceVectors | FileVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.characters = nn.Embedding(_CHARACTERS, _CHARACTER_WIDTH, padding_idx=0)
        self.convolution = nn.Conv1d(_CHARACTER_WIDTH, _FILTERS, _KERNEL)
        self.fuse = nn.Sequential(
            nn.Linear(vectors.table.shape[1] + _FILTERS, design.width),
            Highway(design.width),
            Highway(design.width),
        )
        self.contextual = BiGRU(design.width, design.width, design.dropout)

    @staticmethod
    def tokenize(text: str) -> Tokens:
        """Words, and each mark of punctuation."""
        found = list(_WORD.finditer(text))
        return Tokens([match[0] for match in found], [match.span() for match in found])

    def embed(self, words: Sequence[str]) -> Tensor:
        """(word, W)."""
        device = self.characters.weight.device
        spelt = [word[:_LONGEST_WORD].ljust(_LONGEST_WORD, "\0") for word in words]
        codes = torch.tensor([[ord(c) % _CHARACTERS for c in word] for word in spelt]).to(device)
        shapes = self.convolution(self.characters(codes).mT).amax(-1)
        fused: Tensor = self.fuse(torch.cat([self.vectors(words).to(device), shapes], -1))
        return fused

    def forward(self, windows: Sequence[Window], asked: Runs, context: Runs) -> Encoded:
        """Encode a batch. Each distinct word is embedded once."""
        rows: dict[str, int] = {}

        def numbered(texts: list[Tokens]) -> Tensor:
            ids = [[rows.setdefault(word, len(rows)) for word in text.pieces] for text in texts]
            return pad_sequence([torch.tensor(row) for row in ids], True).to(asked.mask.device)

        question = numbered([window.question for window in windows])
        text = numbered([window.context for window in windows])
        embedded = self.embed(list(rows))
        states = self.contextual(nn.functional.embedding(text, embedded), context)
        return Encoded(
            self.contextual(nn.functional.embedding(question, embedded), asked),
            states,
            states.new_zeros(*states.shape[:2], 2),
            states.new_zeros(len(states)),
            torch.zeros_like(states[:, 0]),
        )
