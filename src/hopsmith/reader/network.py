"""The reader's network: an encoder, an interaction, and Cao and Liu's sections 4.6 and 4.7."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import torch
from torch import Tensor, nn

from hopsmith.reader.design import Design
from hopsmith.reader.encoders import TransformerEncoder, WordEncoder
from hopsmith.reader.entities import Grapher
from hopsmith.reader.fusion import Fusion
from hopsmith.reader.interaction import Interaction
from hopsmith.reader.mixers import Runs
from hopsmith.reader.windows import Window
from hopsmith.text.parsing import load_pipeline

_FUSIONS = 2  # DFGN runs its block once for each hop


class Form(IntEnum):
    """What an answer can be."""

    SPAN = 0
    YES = 1
    NO = 2
    NONE = 3  # not enough evidence


@dataclass(frozen=True, slots=True)
class Logits:
    """The network's view of one window. Tokens of a title cannot be an answer's edge."""

    edges: Tensor  # (T, 2): the answer's first and last token
    form: Tensor  # (Form,)
    support: Tensor  # (sentence,), in the order of `Window.sentences`
    similarity: Tensor  # (T, J)


class Network(nn.Module):
    """The four heads are a cascade: support, first token, last token, then the answer's form.

    DFGN's fusion blocks, where they are asked for, take the place of section 4.6.
    """

    def __init__(self, encoder: TransformerEncoder | WordEncoder, design: Design) -> None:
        super().__init__()
        width, layers = design.width, design.interaction.split("-")
        self.encoder = encoder
        self.interaction = Interaction(width, decompose="cgde" in layers, fine="fgin" in layers)
        self.narrow = nn.Sequential(nn.Linear(4 * width, width), nn.ReLU())
        self._grapher = Grapher(load_pipeline()) if design.interaction == "dfgn" else None
        if self._grapher:
            self.hops = nn.ModuleList(Fusion(width) for _ in range(_FUSIONS))
        else:
            self.modelling = encoder.mixer(width, width, design.dropout)
            self.self_attention = Interaction(width)
            self.narrow_again = nn.Sequential(nn.Linear(4 * width, width), nn.ReLU())
        self.cascade = nn.ModuleList(
            encoder.mixer(inputs * width, width, design.dropout) for inputs in (1, 2, 2, 2)
        )
        self.support = nn.Linear(3 * width, 1)
        self.first, self.last = nn.Linear(width, 1, bias=False), nn.Linear(width, 1, bias=False)
        self.form = nn.Linear(2 * width, len(Form))
        # What the pretrained model's margin for having an answer says about each form.
        self.margin = nn.Parameter(torch.tensor([0.15, 0.0, 0.0, -0.15]))

    def forward(self, windows: Sequence[Window]) -> list[Logits]:
        """Each window's logits, without padding."""
        device = self.margin.device
        asked = Runs([[len(window.question)] for window in windows], device)
        runs = Runs([window.paragraph_lengths() for window in windows], device)
        encoded = self.encoder(windows, asked, runs)
        aware, scores = self.interaction(encoded.context, runs.mask, encoded.question, asked.mask)
        shared = self.narrow(aware)
        if self._grapher:
            question, graphs = encoded.question, self._grapher(windows, device)
            for hop in self.hops:
                shared, question = hop(shared, question, asked.mask, graphs)
        else:
            modelled = self.modelling(shared, runs)
            attended, _ = self.self_attention(modelled, runs.mask, modelled, runs.mask)
            shared = shared + self.narrow_again(attended)

        stages: list[Tensor] = []
        for mixer in self.cascade:
            stages.append(mixer(torch.cat([shared, *stages[-1:]], -1), runs))
        for_support, for_first, for_last, for_form = stages
        edges = encoded.edges + torch.cat([self.first(for_first), self.last(for_last)], -1)
        pooled = for_form.masked_fill(~runs.mask[..., None], -torch.inf).amax(1)
        best = encoded.edges.masked_fill(~runs.mask[..., None], -torch.inf).amax(1).sum(-1)
        form = self.form(torch.cat([pooled, encoded.summary], -1))
        form = form + (best - encoded.no_answer)[:, None] * self.margin

        # What is left is small and differs by window, so a GPU would only wait for it.
        parts = for_support @ self.support.weight.view(3, -1).T + self.support.bias / 3
        moved = (own.float().cpu() for own in (edges, form, parts))
        return list(map(_unpadded, windows, *moved, scores, strict=True))


def _unpadded(window: Window, edges: Tensor, form: Tensor, parts: Tensor, scores: Tensor) -> Logits:
    """A sentence's support adds up `parts`: one of its first token, one of its last, one of all."""
    inside = _membership(window)  # (sentence, T)
    length, first, sizes = inside.shape[1], inside.int().argmax(1), inside.sum(1)
    mean = (inside * parts[:length, 2]).sum(1) / sizes
    support = parts[first, 0] + parts[first + sizes - 1, 1] + mean
    own = edges[:length].masked_fill(~inside.any(0)[:, None], -torch.inf)
    return Logits(own, form, support, scores[:length, : len(window.question)])


def _membership(window: Window) -> Tensor:
    bounds = torch.tensor([(run.start, run.stop) for run in window.sentences().values()])
    positions = torch.arange(len(window.context))
    return (bounds[:, :1] <= positions) & (positions < bounds[:, 1:])
