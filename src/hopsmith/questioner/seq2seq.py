"""The default network: a pretrained model that is told the chain and the pattern in words."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from torch import Tensor
from torch.nn.functional import cross_entropy

from hopsmith.generator.adapter import adapted
from hopsmith.generator.engine import Engine
from hopsmith.generator.spelling import Respelling, respeller
from hopsmith.patterns.model import Patterns
from hopsmith.questioner.design import Design
from hopsmith.questioner.writer import LONGEST_QUESTION, Ask, Writer
from hopsmith.runtime.weights import BaseModel

_SPELT = 3  # segments of a pattern; its opening decides most of a question's form
SEARCH = {"no_repeat_ngram_size": 4, "length_penalty": 1.0}


class Seq2Seq(Writer):
    """Only the adapter learns."""

    def __init__(self, design: Design, base: BaseModel, patterns: Patterns | None) -> None:
        super().__init__()
        self._tokenizer, self.model = adapted(base, design.rank)
        self._respell = respeller(self._tokenizer)
        self._chain, self._patterns = design.chain, patterns
        self._base = base

    @cached_property
    def _engine(self) -> Engine:
        engine = Engine(self._base, self._tokenizer, self.model)
        del self.model  # the engine has its own copy of the weights
        return engine

    def prompt(self, ask: Ask) -> str:
        """The model's input."""
        content, parts = ask.content, []
        if self._patterns and ask.template:
            spelt = self._patterns.survey.spell([state for state, _ in ask.template[:_SPELT]])
            parts.append(f"like {re.sub('[<>]', '', spelt)}")
        parts.append(f"{content.answer_type} answer: {content.answer}")
        if self._chain:
            bridges = ", ".join(content.nodes[1 : 1 + content.bridges])
            parts.append(f"{content.reasoning} via {bridges}" if bridges else content.reasoning)
        return f"Ask one question; {'; '.join(parts)} | {' | '.join(content.masked())}"

    def forward(self, asks: Sequence[Ask], questions: Sequence[str]) -> tuple[Tensor, Tensor]:
        """Each question's log likelihood, and its number of tokens."""
        respellings, prompts = self.inputs(asks)
        targets = self.batch([r.hide(q) for r, q in zip(respellings, questions, strict=True)])
        ids, real = targets.input_ids, targets.attention_mask
        fed = self.model.prepare_decoder_input_ids_from_labels(ids)
        logits = self.model(**self.batch(prompts), decoder_input_ids=fed, use_cache=False).logits
        losses = cross_entropy(logits.flatten(0, 1).float(), ids.flatten(), reduction="none")
        return -(losses.view_as(ids) * real).sum(1), real.sum(1)

    def write(self, asks: Sequence[Ask], beams: int | None) -> list[str]:
        """As in `Writer`. After a beam search it can no longer learn or be saved."""
        respellings, prompts = self.inputs(asks)
        if beams:
            tokens = self._tokenizer(prompts, verbose=False).input_ids
            rows = self._engine.search(
                tokens, beam_size=beams, max_decoding_length=LONGEST_QUESTION, **SEARCH
            )
        else:
            rows = self.model.generate(
                **self.batch(prompts), max_new_tokens=LONGEST_QUESTION, do_sample=True, top_k=0
            )
        texts = self._tokenizer.batch_decode(rows, skip_special_tokens=True)
        return [r.restore(text).strip() for r, text in zip(respellings, texts, strict=True)]

    def inputs(self, asks: Sequence[Ask]) -> tuple[list[Respelling], list[str]]:
        """Each ask's stand-ins, and its prompt with those in it."""
        prompts = list(map(self.prompt, asks))
        respellings = list(map(self._respell, prompts))
        return respellings, list(map(Respelling.hide, respellings, prompts, strict=True))

    def batch(self, texts: list[str]) -> Any:
        """The padded tokens of `texts`."""
        batch = self._tokenizer(texts, padding=True, return_tensors="pt", verbose=False)
        return batch.to(self.model.device)
