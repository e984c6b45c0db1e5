"""The paper's network: a copying decoder that the chain and a pattern guide. Eq. 7."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import WORD
from hopsmith.questioner.attention import Additive, GraphAttention
from hopsmith.questioner.design import Design
from hopsmith.questioner.encoder import ANSWER, BREAK, Embedding, Encoder, Memory, source_words
from hopsmith.questioner.search import END, Draft, search
from hopsmith.questioner.writer import Ask, Writer
from hopsmith.reader.mixers import length_mask
from hopsmith.reader.vectors import PieceVectors
from hopsmith.records import Reasoning

_UNKNOWN = 1  # after END
_SPACED = re.compile(r" (?=[,.?!:;)%]|['’]s\b)|(?<=[($]) ")


class Lexicon:
    """The vocabulary, extended by the words of one source so that they can be copied."""

    def __init__(self, vocabulary: dict[str, int], source: Sequence[str]) -> None:
        new = (word for word in dict.fromkeys(source) if word not in {ANSWER, BREAK})
        self._known = vocabulary
        self.added = [word for word in new if word not in vocabulary]
        self._added = {word: len(vocabulary) + n for n, word in enumerate(self.added)}
        self.source = self.ids(source)

    def ids(self, words: Sequence[str]) -> Tensor:
        """A word that can be neither written nor copied is unknown."""
        return torch.tensor([self._known.get(w, self._added.get(w, _UNKNOWN)) for w in words])


@dataclass(frozen=True, slots=True)
class _Batch:
    asks: Sequence[Ask]
    lexicons: list[Lexicon]
    memory: Memory
    keys: Tensor
    sources: Tensor


class Guided(Writer):
    """`vocabulary` has the words that it can write without copying them."""

    def __init__(
        self,
        design: Design,
        vectors: PieceVectors,
        vocabulary: Sequence[str],
        patterns: Patterns | None,
    ) -> None:
        super().__init__()
        self._words = list(dict.fromkeys((END, "<unknown>", *vocabulary)))
        self._ids = {word: number for number, word in enumerate(self._words)}
        self._patterns, width = patterns, design.width
        guided = design.network == "guided"
        self.encoder = Encoder(design, Embedding(vectors, width))
        self.start = nn.Linear(width, width)
        self.decoder = nn.GRU(width + (patterns.width if patterns else 0), width, batch_first=True)
        self.attention = Additive(width)
        self.chain = GraphAttention(width) if guided and design.chain else None
        self.reasoning = nn.Embedding(len(Reasoning), 1) if guided else None
        self.dropout = nn.Dropout(design.dropout)
        self.output = nn.Linear((2 + bool(self.chain)) * width + guided, len(self._words))
        self.gate = nn.Linear(3 * width, 1)

    def forward(self, asks: Sequence[Ask], questions: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Each question's log likelihood, and its number of tokens."""
        batch, written = self._encode(asks), [WORD.findall(question) for question in questions]
        chances = self._teach(batch, written)
        ids = [own.ids([*words, END]) for own, words in zip(batch.lexicons, written, strict=True)]
        real = length_mask(list(map(len, ids)), chances.device)
        chosen = chances.gather(2, pad_sequence(ids, True).to(chances.device)[..., None])[..., 0]
        return (chosen.clamp(min=1e-12).log() * real).sum(1), real.sum(1)

    @torch.no_grad()
    def write(self, asks: Sequence[Ask], beams: int | None) -> list[str]:
        """The likeliest question for each ask by beam search, or with no `beams` a sample."""
        batch = self._encode(asks)

        def step(drafts: Sequence[Draft]) -> tuple[Tensor, Tensor]:
            rows, state = [d.row for d in drafts], torch.stack([d.state for d in drafts])
            fed = self.encoder.embedding([(END, *draft.words)[-1:] for draft in drafts])
            prefixes = [[draft.words] for draft in drafts]
            chances, states = self._decode(batch, rows, fed, prefixes, state)
            chances[..., _UNKNOWN] = 0
            return chances[:, 0], states[:, 0]

        spellings = [[*self._words, *lexicon.added] for lexicon in batch.lexicons]
        found = search(step, self.start(batch.memory.summary).tanh(), spellings, beams)
        return [re.sub(r'" (.*?) "', r'"\1"', _SPACED.sub("", " ".join(own))) for own in found]

    def _encode(self, asks: Sequence[Ask]) -> _Batch:
        memory = self.encoder([ask.content for ask in asks])
        lexicons = [Lexicon(self._ids, source_words(ask.content)) for ask in asks]
        sources = pad_sequence([own.source for own in lexicons], True).to(memory.text.device)
        return _Batch(asks, lexicons, memory, self.attention.of_text(memory.text), sources)

    def _teach(self, batch: _Batch, written: Sequence[Sequence[str]]) -> Tensor:
        fed = self.encoder.embedding([(END, *words) for words in written])
        prefixes = [[words[:n] for n in range(fed.shape[1])] for words in written]
        start = self.start(batch.memory.summary).tanh()
        return self._decode(batch, list(range(len(fed))), fed, prefixes, start)[0]

    def _decode(
        self,
        batch: _Batch,
        rows: list[int],
        fed: Tensor,
        prefixes: Sequence[Sequence[Sequence[str]]],
        state: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The distributions and the states that follow the words `fed`, (B, T, W)."""
        memory, asks, inputs = batch.memory[rows], [batch.asks[row] for row in rows], [fed]
        if self._patterns:
            drafts = [(a.template, p) for a, own in zip(asks, prefixes, strict=True) for p in own]
            inputs.append(self._patterns.guides(drafts).to(fed).view(*fed.shape[:2], -1))
        states, _ = self.decoder(self.dropout(torch.cat(inputs, -1)), state[None].contiguous())
        weights = self.attention(states, batch.keys[rows], memory.text_mask)
        context = weights @ memory.text
        parts = [states, context]
        if self.chain:
            parts.append(self.chain(states, memory.nodes, memory.node_mask[:, None]))
        if self.reasoning:
            kinds = [[list(Reasoning).index(ask.content.reasoning)] * fed.shape[1] for ask in asks]
            parts.append(self.reasoning(batch.sources.new_tensor(kinds)))
        writes = self.gate(torch.cat([context, states, fed], -1)).float().sigmoid()
        written = writes * self.output(self.dropout(torch.cat(parts, -1))).float().softmax(-1)
        written = nn.functional.pad(written, (0, max(len(own.added) for own in batch.lexicons)))
        places = batch.sources[rows, None].expand_as(weights)
        return written.scatter_add(2, places, (1 - writes) * weights), states
