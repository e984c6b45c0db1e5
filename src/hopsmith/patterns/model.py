"""A pattern model: its vocabulary, its network, what it found in its questions, and its folder."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor

from hopsmith.patterns.hsmm import Ids, Observed, SemiMarkov, Template
from hopsmith.patterns.terms import NAME, NUMBER, Phrased, terms_of
from hopsmith.runtime.batching import in_batches
from hopsmith.runtime.folders import Folder, Tensors, learnt, restore

_FOLDER = Folder("patterns", 1)
_SPECIAL, _UNKNOWN = ("<opening>", "<word>", NAME, NUMBER), 1
_PHRASES, _TEMPLATES = 8, 100  # kept for each state, and in all


@dataclass(frozen=True, slots=True)
class Segment:
    """A run of a question's words, and the state that emits it."""

    text: str
    state: int


@dataclass(frozen=True, slots=True)
class Survey:
    """Each state's commonest phrases, and the commonest sequences of states, with their counts."""

    phrases: Sequence[Sequence[tuple[str, int]]] = ()
    templates: Sequence[tuple[Sequence[int], int]] = ()

    def spell(self, states: Sequence[int]) -> str:
        """A template in the commonest phrase of each of its states."""
        return " | ".join(self.phrases[s][0][0] if self.phrases[s] else "…" for s in states)


class Patterns:
    """Cuts questions into typed segments."""

    def __init__(self, vocabulary: Sequence[str], states: int, width: int) -> None:
        """An untrained model."""
        self._ids = {term: n for n, term in enumerate(dict.fromkeys((*_SPECIAL, *vocabulary)))}
        self.network, self.survey = SemiMarkov(len(self._ids), states, width), Survey()
        self.width = width

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Self:
        """Open a folder that ``train patterns`` wrote. The default is the shipped model."""
        return _FOLDER.load(folder, cls.restore)

    @classmethod
    def restore(cls, config: dict[str, Any], weights: Tensors) -> Self:
        """The inverse of `stored`."""
        patterns = cls(config["vocabulary"], config["states"], config["width"])
        patterns.survey = Survey(**config["survey"])
        restore(patterns.network, weights)
        return patterns

    def stored(self) -> tuple[dict[str, Any], Tensors]:
        """The settings and the weights."""
        sizes = {"states": len(self.network.states), "width": self.width}
        config = sizes | {"vocabulary": list(self._ids), "survey": asdict(self.survey)}
        return config, learnt(self.network)

    def save(self, folder: Path) -> None:
        """Write the model."""
        _FOLDER.save(folder, *self.stored())

    def observe(self, question: Phrased) -> Observed:
        """The question as the network takes it."""
        return Observed(self._numbered(question.terms), tuple(question.segments()))

    def templates(self, questions: Sequence[Phrased]) -> list[Template]:
        """Each question's likeliest segmentation. None of them may be blank."""
        observed = list(map(self.observe, questions))
        return in_batches(self.network.viterbi, observed, length=len, budget=512)

    def segments(self, questions: Sequence[Phrased]) -> list[list[Segment]]:
        """The same, in each question's own words."""
        found = []
        for question, template in zip(questions, self.templates(questions), strict=True):
            edges = (*question.starts, len(question.text))
            parts = ((question.text[edges[a] : edges[b]], state) for state, a, b in _runs(template))
            found.append([Segment(text.strip(), state) for text, state in parts])
        return found

    def take_survey(self, questions: Sequence[Phrased]) -> None:
        """Count the phrases and templates of `questions`. A rare word shows as a placeholder."""
        known, phrases = list(self._ids), defaultdict[int, Counter[str]](Counter)
        templates = self.templates(questions)
        for question, template in zip(questions, templates, strict=True):
            terms = [known[number] for number in self._numbered(question.terms)]
            for state, start, end in _runs(template):
                phrases[state][" ".join(terms[start:end])] += 1
        self.survey = Survey(
            [phrases[state].most_common(_PHRASES) for state in range(len(self.network.states))],
            Counter(tuple(state for state, _ in own) for own in templates).most_common(_TEMPLATES),
        )

    @torch.no_grad()
    def guides(self, drafts: Sequence[tuple[Template, Sequence[str]]]) -> Tensor:
        """(N, H): what each template says of the word that follows those written so far.

        It is all zeros past the template's end, and so wherever there is no template.
        """
        states, prefixes, inside = [], [], []
        for template, words in drafts:
            terms = [term for _, term in terms_of(words)]
            run = next((run for run in _runs(template) if run[2] > len(terms)), None)
            states.append(run[0] if run else 0)
            prefixes.append(self._numbered(terms[run[1] :]) if run else ())
            inside.append(run is not None)
        vectors = self.network.guides(states, prefixes)
        return vectors * vectors.new_tensor(inside)[:, None]

    def _numbered(self, terms: Sequence[str]) -> Ids:
        return tuple(self._ids.get(term, _UNKNOWN) for term in terms)


def _runs(template: Template) -> Iterator[tuple[int, int, int]]:
    """Each segment's state, start and end."""
    edges = pairwise([0, *accumulate(length for _, length in template)])
    return ((state, start, end) for (state, _), (start, end) in zip(template, edges, strict=True))
