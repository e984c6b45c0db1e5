"""What makes a sampled question better: the paper's three rewards, and passing our checks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import ot
import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM, AutoTokenizer

from hopsmith.metrics.overlap import q_bleu
from hopsmith.patterns.terms import WORD
from hopsmith.reader.answerer import Answerer
from hopsmith.reader.vectors import PieceVectors
from hopsmith.records import Example
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.weights import BaseModel
from hopsmith.verify.audit import audit

_IGNORED = -100  # padding


class Fluency:
    """Minus the perplexity. The formula reads left to right, so the model is causal, not BERT."""

    def __init__(self, base: BaseModel) -> None:
        folder = base.fetch()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        self._model: Any = AutoModelForCausalLM.from_pretrained(folder, use_safetensors=True)
        self._model.to(best_device()).eval()

    def __call__(self, questions: Sequence[str], _: Sequence[Example]) -> list[float]:
        """An empty question counts as a question mark."""
        start = self._tokenizer.bos_token_id
        rows = [[start, *self._tokenizer.encode(question or "?")] for question in questions]
        return in_batches(self._score, rows, length=len, budget=512)

    def _score(self, rows: list[list[int]]) -> list[float]:
        ids = pad_sequence(list(map(torch.tensor, rows)), True, _IGNORED).to(self._model.device)
        logits, wanted = self._model(ids[:, :-1].clamp(min=0), use_cache=False).logits, ids[:, 1:]
        losses = cross_entropy(logits.flatten(0, 1), wanted.flatten(), reduction="none")
        means = losses.view_as(wanted).sum(1) / (wanted != _IGNORED).sum(1)
        return [-perplexity for perplexity in means.exp().tolist()]


def answerability(questions: Sequence[str], examples: Sequence[Example]) -> list[float]:
    """Q-BLEU4 against the gold question."""
    return list(map(q_bleu, questions, (example.question for example in examples), strict=True))


class Semantics:
    """Minus the word mover's distance from the gold question, over that question's length."""

    def __init__(self, base: BaseModel) -> None:
        self._vectors = PieceVectors(base)

    def __call__(self, questions: Sequence[str], examples: Sequence[Example]) -> list[float]:
        """Each word has the same mass, and moves by the distance between vectors."""
        rewards = []
        for question, example in zip(questions, examples, strict=True):
            own, gold = (
                WORD.findall(text.lower()) or ["?"] for text in (question, example.question)
            )
            costs = torch.cdist(self._vectors(own).double(), self._vectors(gold).double())
            rewards.append(-float(ot.emd2([], [], costs.numpy())) / len(gold))
        return rewards


class Checked:
    """1 where ``verify`` passes the question with the gold answer and paragraphs, and else 0."""

    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer

    def __call__(self, questions: Sequence[str], examples: Sequence[Example]) -> list[float]:
        """Distractors are left out, as reading them would take most of the time."""
        cases = []
        for question, example in zip(questions, examples, strict=True):
            gold = tuple(p for p in example.context if p[0] in dict(example.supporting_facts))
            cases.append(replace(example, question=question, context=gold or example.context))
        return [float(checks.verified is True) for checks in audit(self._answerer, cases)]
