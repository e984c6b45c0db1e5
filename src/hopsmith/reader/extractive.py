"""A SQuAD 2.0 reader: the span of a text that answers a question, or that there is none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.weights import ROBERTA_SQUAD, BaseModel

_WINDOW, _OVERLAP, _LONGEST_ANSWER = 384, 128, 30  # tokens


@dataclass(frozen=True, slots=True)
class Reading:
    """The best span, and by how many logits it beats "no answer", which may be below zero."""

    answer: str
    margin: float


class Reader:
    """Reads texts of any length, in overlapping windows, and never reads the same pair twice."""

    def __init__(self, base: BaseModel = ROBERTA_SQUAD) -> None:
        folder = base.fetch()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        network = AutoModelForQuestionAnswering.from_pretrained(folder, use_safetensors=True)
        self._network: Any = network.to(best_device()).eval()
        self._known: dict[tuple[str, str], Reading] = {}

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[Reading]:
        """The reading of each pair of a question and a text."""
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
            questions, texts = map(list, zip(*new, strict=True))
            encoded = self._tokenizer(
                questions,
                texts,
                truncation="only_second",
                max_length=_WINDOW,
                stride=_OVERLAP,
                return_overflowing_tokens=True,
            )
            spans = in_batches(self._best_spans, encoded.encodings, length=len, budget=1024)
            owners = encoded["overflow_to_sample_mapping"]
            for owner, (start, end, margin) in sorted(
                zip(owners, spans, strict=True), key=lambda w: w[1][2]
            ):
                self._known[new[owner]] = Reading(texts[owner][start:end].strip(), margin)
        return [self._known[pair] for pair in pairs]

    def _best_spans(self, windows: list[Any]) -> list[tuple[int, int, float]]:
        batch = self._tokenizer.pad({"input_ids": [w.ids for w in windows]}, return_tensors="pt")
        output = self._network(**batch.to(self._network.device))
        spans = []
        for window, starts, ends in zip(
            windows, output.start_logits, output.end_logits, strict=True
        ):
            first = window.sequence_ids.index(1)
            text = slice(first, first + window.sequence_ids.count(1))
            start, end, score = best_span(starts[text], ends[text])
            margin = score - float(starts[0] + ends[0])
            spans.append((window.offsets[first + start][0], window.offsets[first + end][1], margin))
        return spans


def best_span(starts: torch.Tensor, ends: torch.Tensor) -> tuple[int, int, float]:
    """The first and last token of the best span, and its score."""
    scores = starts[:, None] + ends[None, :]  # (start, end)
    allowed = torch.ones_like(scores, dtype=torch.bool).triu().tril(_LONGEST_ANSWER - 1)
    start, end = divmod(int(scores.masked_fill(~allowed, -torch.inf).argmax()), len(ends))
    return start, end, float(scores[start, end])
