"""Decoding with CTranslate2, which drops each sequence from the batch as soon as it has ended."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import torch
from safetensors.torch import save

from hopsmith.runtime.cache import Cache
from hopsmith.runtime.folders import learnt
from hopsmith.runtime.weights import BaseModel

_BUDGET = 2048  # tokens in a batch


@dataclass(slots=True)
class Greedy:
    """The likeliest token at each step with its probability, and the first step's for a refusal."""

    tokens: list[int] = field(default_factory=list)
    chances: list[float] = field(default_factory=list)
    refusal: float = 0.0


class Engine:
    """A seq2seq network with its adapter folded in. It is converted once, into the cache.

    Converting leaves `network` unable to learn. The engine keeps to the CPU, as its GPU build needs
    another version of CUDA than PyTorch brings.
    """

    def __init__(self, base: BaseModel, tokenizer: Any, network: Any) -> None:
        def convert(folder: Path) -> None:
            from ctranslate2.converters import TransformersConverter

            network.cpu().merge_adapter()
            converter = TransformersConverter(str(base.fetch()))
            converter.load_model = lambda *_, **__: network.unload()
            converter.convert(str(folder), force=True)

        def load(folder: Path) -> Any:
            return ctranslate2.Translator(str(folder), intra_threads=torch.get_num_threads())

        cache = Cache(
            base.fingerprint(), save({**learnt(network)}), ctranslate2.__version__.encode()
        )
        self._translator, self._tokenizer = cache.built(convert, load), tokenizer

    def greedy(
        self,
        prompts: Sequence[list[int]],
        leads: Sequence[int],
        *,
        refusal: int,
        least_sure: float,
        longest: int,
    ) -> list[Greedy]:
        """Decode on from each lead token. A first token that refuses or is unsure is the last."""
        results = [Greedy() for _ in prompts]

        def note(step: Any) -> bool:
            if not step.step:  # the lead
                return False
            own: Greedy = results[step.batch_id]
            own.tokens.append(step.token_id)
            own.chances.append(math.exp(step.log_prob))
            return own.tokens[0] == refusal or own.chances[0] < least_sure

        found = self._run(
            prompts,
            target_prefix=[self._tokenizer.convert_ids_to_tokens([lead]) for lead in leads],
            beam_size=1,
            max_decoding_length=longest + 1,
            return_scores=True,
            return_logits_vocab=True,
            callback=note,
        )
        for own, result in zip(results, found, strict=True):
            logits = np.asarray(result.logits[0][1]).ravel()
            own.refusal = own.chances[0] * math.exp(logits[refusal] - logits[own.tokens[0]])
        return results

    def search(self, prompts: Sequence[list[int]], **options: Any) -> list[list[int]]:
        """Each prompt's best hypothesis, under CTranslate2's `options`."""
        found = self._run(prompts, **options)
        return [self._tokenizer.convert_tokens_to_ids(own.hypotheses[0]) for own in found]

    def _run(self, prompts: Sequence[list[int]], **options: Any) -> Any:
        return self._translator.translate_batch(
            list(map(self._tokenizer.convert_ids_to_tokens, prompts)),
            max_batch_size=_BUDGET,
            batch_type="tokens",
            max_input_length=0,
            **options,
        )
