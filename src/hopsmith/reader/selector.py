"""Picking the paragraphs that a question needs, one hop at a time.

A cross-encoder reads each paragraph once, with the question. A small head then scores each next
hop given the hops so far, from those readings, so a pair of paragraphs costs no further pass.
"""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from hopsmith.reader.links import CLUES, PROGRESS, Profile, clues, progress
from hopsmith.reader.transformer import Transformer
from hopsmith.reader.windows import Page, Window, cut
from hopsmith.records import Titled
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.folders import Folder, Tensors, learnt, restore
from hopsmith.runtime.weights import BaseModel
from hopsmith.text.names import words

MOST_HOPS = 4
_FOLDER = Folder("selector", 1)
_GIST, _LINK, _HIDDEN = 32, 16, 96  # widths
_BEAM = 4
_CLUE_SCALE = 3.0  # the clues lie between 0 and 1, and would learn more slowly than the rest
_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class Seen:
    """A paragraph, as read with one question."""

    profile: Profile
    gist: Tensor  # (1 + gist,): its relevance, then a summary
    words: list[str]  # the word that each token is part of
    tokens: Tensor  # (token, link)


@dataclass(frozen=True, slots=True)
class Pick:
    """Some of the paragraphs, by position and in hop order, and their log probability as a set."""

    hops: tuple[int, ...]
    score: float = 0.0
    forced: bool = False  # there was nothing to choose between, so the score tells nothing


class Selector(nn.Module):
    """Gives each set of paragraphs a probability: that of taking them in any order and stopping."""

    def __init__(self, base: BaseModel, *, rank: int, layers: int) -> None:
        super().__init__()
        self._config = {"base": asdict(base), "rank": rank, "layers": layers}
        task = AutoModelForSequenceClassification
        self.transformer = Transformer(base, task, rank=rank, layers=layers)
        self.gist = nn.Linear(self.transformer.hidden, _GIST)
        self.link = nn.Sequential(nn.Linear(self.transformer.hidden, _LINK), nn.Softplus())
        self.next = _Head(2 * (1 + _GIST) + 2 * _LINK + CLUES)
        self.stop = _Head(1 + _GIST + PROGRESS)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Selector:
        """Open a folder that ``train selector`` wrote. The default is the shipped model."""

        def build(config: dict[str, Any], weights: Tensors) -> Selector:
            selector = cls(BaseModel(**config.pop("base")), **config)
            restore(selector, weights)
            return selector

        return _FOLDER.load(folder, build)

    def save(self, folder: Path) -> None:
        """Write what was learnt, and the name of the base model."""
        _FOLDER.save(folder, self._config, learnt(self))

    def frozen(self) -> Self:
        """Make it ready to select, and unable to learn."""
        self.transformer.fold()
        for module in (self.transformer, self.gist, self.link):  # the heads take many tiny steps
            module.to(best_device())
        return self.requires_grad_(False).eval()

    def look(self, pools: Sequence[tuple[str, Sequence[Titled]]]) -> list[list[Seen]]:
        """Read each question with each of its paragraphs, none of which may be blank."""
        tokenize, size = self.transformer.tokenize, self.transformer.window
        pairs = [(question, paragraph) for question, pool in pools for paragraph in pool]
        windows = [list(cut(question, Page.of([p]), tokenize, size)) for question, p in pairs]
        flat = [window for own in windows for window in own]
        read = iter(in_batches(self._encode, flat, length=len, budget=768, learning=self.training))
        seen = []
        for (_, paragraph), own in zip(pairs, windows, strict=True):
            gists, tokens = zip(*islice(read, len(own)), strict=True)
            spelt = [word for window in own for word in _token_words(window)]
            gist = torch.stack(gists).amax(0)
            seen.append(Seen(Profile.of(paragraph), gist, spelt, torch.cat(tokens)))
        remaining = iter(seen)
        return [list(islice(remaining, len(pool))) for _, pool in pools]

    def picks(self, question: str, seen: Sequence[Seen]) -> list[Pick]:
        """The likeliest sets, best first, by beam search."""
        asked, finished = Profile.of(("", (question,))), []
        beam = [Pick((), 0.0)]
        while beam:
            grown: dict[frozenset[int], Pick] = {}
            for pick in beam:
                with torch.inference_mode():
                    *scores, stop = (self._choices(asked, seen, pick.hops) + pick.score).tolist()
                finished += [Pick(pick.hops, stop, len(seen) == 1)] if pick.hops else []
                for index, score in enumerate(scores if len(pick.hops) < MOST_HOPS else ()):
                    if index not in pick.hops:
                        _add(grown, Pick((*pick.hops, index), score))
            floor = max((pick.score for pick in finished), default=-torch.inf) - 6
            ranked = sorted(grown.values(), key=lambda pick: -pick.score)
            beam = [pick for pick in ranked[:_BEAM] if pick.score > floor]
        return sorted(finished, key=lambda pick: -pick.score)

    def forward(self, lessons: Sequence[tuple[str, Sequence[Titled], int]]) -> Tensor:
        """For each question, paragraphs and count: the log probability of the first that many."""
        looked = self.look([(question, pool) for question, pool, _ in lessons])
        pairs = zip(lessons, looked, strict=True)
        return torch.stack([self._likelihood(q, seen, count) for (q, _, count), seen in pairs])

    def _likelihood(self, question: str, seen: Sequence[Seen], count: int) -> Tensor:
        asked = Profile.of(("", (question,)))

        @cache
        def rest(chosen: frozenset[int]) -> Tensor:
            choices = self._choices(asked, seen, sorted(chosen))
            ways = [choices[i] + rest(chosen | {i}) for i in range(count) if i not in chosen]
            return torch.stack(ways).logsumexp(0) if ways else choices[-1]

        return rest(frozenset())

    def _encode(self, windows: list[Window]) -> list[tuple[Tensor, Tensor]]:
        output = self.transformer(windows)
        gists = torch.cat([output.task.logits[:, -1:] / 3, self.gist(output.states[:, 0])], 1)
        device = self.stop.direct.weight.device
        gists, links = gists.to(device), self.link(output.states).to(device)
        return [(gists[row], links[row, part]) for row, part in enumerate(output.contexts)]

    def _choices(self, question: Profile, seen: Sequence[Seen], chosen: Sequence[int]) -> Tensor:
        """The log probability of each paragraph coming next, and last that of stopping."""
        gists, before = torch.stack([item.gist for item in seen]), [seen[i] for i in chosen]
        profiles = [item.profile for item in before]
        found = gists.new_tensor([clues(question, profiles, item.profile) for item in seen])
        so_far = gists[list(chosen)].mean(0) if chosen else torch.zeros_like(gists[0])
        links = _links(question, before, seen) if chosen else gists.new_zeros(len(seen), 2 * _LINK)
        scores = self.next(
            torch.cat([gists, so_far.expand_as(gists), links, found * _CLUE_SCALE], 1)
        )
        covered = gists.new_tensor(progress(question, profiles)) * _CLUE_SCALE
        stop = self.stop(torch.cat([so_far, covered])[None])
        closed = [*(index in chosen for index in range(len(seen))), not chosen]
        logits = torch.cat([scores + gists[:, 0], stop]).float()
        return logits.masked_fill(
            torch.tensor(closed, device=gists.device), -torch.inf
        ).log_softmax(0)


class _Head(nn.Module):
    """One score for each row: a linear function of it, and a correction."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.direct = nn.Linear(inputs, 1)
        self.deep = nn.Sequential(nn.Linear(inputs, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))

    def forward(self, rows: Tensor) -> Tensor:
        scores: Tensor = self.direct(rows) + self.deep(rows)
        return scores[:, 0]


def _links(question: Profile, before: Sequence[Seen], candidates: Sequence[Seen]) -> Tensor:
    """How the earlier hops speak of each candidate's subject, and of the names that it has."""
    spelt = [word for item in before for word in item.words]
    tokens = torch.cat([item.tokens for item in before])
    wanted = (
        own - question.words
        for item in candidates
        for own in (item.profile.subject_words, item.profile.names)
    )
    masks = tokens.new_tensor([[word in own for word in spelt] for own in wanted])
    return (masks[..., None] * tokens).amax(1).view(len(candidates), -1)


def _token_words(window: Window) -> list[str]:
    spelt, spans = [""] * len(window.context), window.context.spans
    for match in _WORD.finditer(window.page.text, spans[0][0], spans[-1][1]):
        for position in window.context.within(match.span()):
            spelt[position] = "".join(words(match[0]))
    return spelt


def _add(picks: dict[frozenset[int], Pick], new: Pick) -> None:
    """Merge `new` with any other order of the same paragraphs, keeping the likelier order."""
    key = frozenset(new.hops)
    if old := picks.get(key):
        total = float(torch.tensor([old.score, new.score]).logsumexp(0))
        new = Pick(max(old, new, key=lambda pick: pick.score).hops, total)
    picks[key] = new
