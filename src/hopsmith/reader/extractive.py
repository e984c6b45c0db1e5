"""A SQuAD 2.0 reader: the span of a text that answers a question, or that there is none."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.weights import ROBERTA_SQUAD, BaseModel

_WINDOW, _OVERLAP, _LONGEST_ANSWER = 384, 128, 30  # tokens


@dataclass(frozen=True, slots=True)
class Query:
    """A question on a text. The answer may not start or end within one of the `excluded` names."""

    question: str
    text: str
    excluded: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The best span, and by how many logits it beats "no answer", which may be below zero."""

    answer: str
    margin: float


class Reader:
    """Reads texts of any length, in overlapping windows."""

    def __init__(self, base: BaseModel = ROBERTA_SQUAD) -> None:
        folder = base.fetch()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        network = AutoModelForQuestionAnswering.from_pretrained(folder, use_safetensors=True)
        self._network: Any = network.to(best_device()).eval()

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        """The reading of each query: the surest of those of its windows."""
        encoded = self._tokenizer(
            [query.question for query in queries],
            [query.text for query in queries],
            truncation="only_second",
            max_length=_WINDOW,
            stride=_OVERLAP,
            return_overflowing_tokens=True,
        )
        owners = [queries[index] for index in encoded["overflow_to_sample_mapping"]]
        windows = list(zip(owners, encoded.encodings, strict=True))
        readings = in_batches(self._read, windows, length=lambda w: len(w[1]), budget=1024)
        surest = dict(sorted(zip(owners, readings, strict=True), key=lambda pair: pair[1].margin))
        return [surest[query] for query in queries]

    def _read(self, windows: list[tuple[Query, Any]]) -> list[Reading]:
        batch = self._tokenizer.pad({"input_ids": [w.ids for _, w in windows]}, return_tensors="pt")
        output = self._network(**batch.to(self._network.device))
        logits = torch.stack([output.start_logits, output.end_logits], dim=1)  # (window, 2, token)
        return [_reading(*window, own) for window, own in zip(windows, logits, strict=True)]


def _reading(query: Query, window: Any, logits: torch.Tensor) -> Reading:
    pattern = "|".join(map(re.escape, query.excluded))
    banned = [match.span() for match in re.finditer(pattern, query.text)] if pattern else []
    closed = [
        side != 1 or any(low <= start < high for low, high in banned)
        for side, (start, _) in zip(window.sequence_ids, window.offsets, strict=True)
    ]
    logits = logits[:, : len(closed)].cpu()
    first, last, score = best_span(*logits.masked_fill(torch.tensor(closed), -torch.inf))
    answer = query.text[window.offsets[first][0] : window.offsets[last][1]]
    return Reading(answer.strip(), score - float(logits[:, 0].sum()))


def best_span(starts: torch.Tensor, ends: torch.Tensor) -> tuple[int, int, float]:
    """The first and last token of the best span, and its score."""
    scores = starts[:, None] + ends[None, :]  # (start, end)
    allowed = torch.ones_like(scores, dtype=torch.bool).triu().tril(_LONGEST_ANSWER - 1)
    start, end = divmod(int(scores.masked_fill(~allowed, -torch.inf).argmax()), len(ends))
    return start, end, float(scores[start, end])
