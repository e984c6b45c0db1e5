"""Beam search and sampling, for a decoder that gives one word at a time."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from torch import Tensor

from hopsmith.questioner.writer import LONGEST_QUESTION

END = "<end>"


@dataclass(frozen=True, slots=True)
class Draft:
    """The words so far of one `row` of a batch, and their log likelihood."""

    row: int
    state: Tensor
    words: tuple[str, ...] = ()
    score: float = 0.0

    def repeats(self) -> bool:
        """Whether its last three words have come before."""
        earlier = range(len(self.words) - 3)
        return any(self.words[start : start + 3] == self.words[-3:] for start in earlier)


def search(
    step: Callable[[Sequence[Draft]], tuple[Tensor, Tensor]],
    starts: Tensor,
    spellings: Sequence[Sequence[str]],
    beams: int | None,
) -> list[tuple[str, ...]]:
    """For each row, the words with the best mean log likelihood, or with no `beams` a sample.

    `step` gives each draft's chances for its next word, and its next state. `spellings` has each
    row's words, by their position in those chances.
    """
    drafts = [Draft(row, state) for row, state in enumerate(starts)]
    done: list[list[Draft]] = [[] for _ in drafts]
    while drafts:
        chances, states = step(drafts)
        ids = (
            chances.topk(min(2 * beams, chances.shape[1])).indices
            if beams
            else chances.multinomial(1)
        )
        options = zip(drafts, states, ids.tolist(), chances.gather(1, ids).tolist(), strict=True)
        longer = [
            Draft(old.row, state, (*old.words, spellings[old.row][n]), old.score + math.log(chance))
            for old, state, own, odds in options
            for n, chance in zip(own, odds, strict=True)
            if chance
        ]
        longer.sort(key=lambda draft: (draft.row, draft.repeats(), -draft.score))
        drafts = []
        for row, ranked in groupby(longer, lambda draft: draft.row):
            for draft in list(ranked)[: (beams or 1) - len(done[row])]:
                ended = draft.words[-1] == END or len(draft.words) == LONGEST_QUESTION
                (done[row] if ended else drafts).append(draft)
    best = (max(own, key=lambda draft: draft.score / len(draft.words)) for own in done)
    return [tuple(word for word in draft.words if word != END) for draft in best]
