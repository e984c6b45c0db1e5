"""The network that words a step: a pretrained seq2seq model with a LoRA adapter."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import torch
from peft import get_peft_model_state_dict, set_peft_model_state_dict
from transformers.modeling_outputs import BaseModelOutput

from hopsmith.generator.adapter import adapted, folded
from hopsmith.generator.prompts import REFUSAL, Brief, Phrase, Task
from hopsmith.generator.spelling import Respelling, respeller
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.folders import Folder, Tensors
from hopsmith.runtime.weights import BaseModel

LEAD = 2  # tokens that the decoder is given: its start, and the task
_FOLDER = Folder("generator", 1)
_LONGEST_PHRASE = 32  # tokens
# The first word decides most: "the" claims that a description fits one entity, and "a" does not.
_LEAST_SURE = 0.5

Encoded = tuple[list[int], list[list[int]]]


class StepWriter:
    """Words steps as questions or as descriptions, or refuses those that would mislead."""

    def __init__(self, base: BaseModel, rank: int) -> None:
        """Wrap `base` in a new adapter, which changes nothing until it is trained."""
        self._base, self._rank = base, rank
        self.tokenizer, self.network = adapted(base, rank)
        self._refusal: int = self.tokenizer.encode(REFUSAL)[0]
        self._respell = respeller(self.tokenizer)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "StepWriter":
        """Open a folder that ``train generator`` wrote. The default is the shipped model."""

        def build(config: dict[str, Any], adapter: Tensors) -> "StepWriter":
            writer = cls(BaseModel(**config["base"]), config["rank"])
            set_peft_model_state_dict(writer.network, adapter)
            return writer

        return _FOLDER.load(folder, build)

    def frozen(self) -> Self:
        """Fold the adapter into the network, which then writes faster but can learn no more."""
        self.network = folded(self.network).to(best_device()).eval()
        return self

    def save(self, folder: Path) -> None:
        """Write the adapter, and the name of its base model."""
        _FOLDER.save(folder, *self._stored())

    def fingerprint(self) -> bytes:
        """Bytes that only a model with the same weights has. Take them before `frozen`."""
        return b"".join((self._base.fingerprint(), *_FOLDER.files(*self._stored()).values()))

    def encode(self, brief: Brief, wordings: Sequence[tuple[Task, str | None]]) -> Encoded:
        """The tokens of a step, and of each of its wordings. None stands for a refusal."""
        respelling, prompt = self._prompt(brief)
        return prompt, [
            self._lead(task)
            + (self.tokenizer.encode(respelling.hide(phrase)) if phrase else [self._refusal])
            for task, phrase in wordings
        ]

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """The likeliest wording of each request, by greedy decoding, or None if unsure of it."""
        prompts = [(*self._prompt(brief), task) for brief, task in requests]
        return in_batches(self._decode, prompts, length=lambda item: len(item[1]), budget=2048)

    def _stored(self) -> tuple[dict[str, Any], Tensors]:
        adapter = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        return {"base": asdict(self._base), "rank": self._rank}, adapter

    def _lead(self, task: Task) -> list[int]:
        """The decoder is told the task, so that one pass of the encoder trains both tasks."""
        word = self.tokenizer.encode(task, add_special_tokens=False)[-1]
        return [self.network.config.decoder_start_token_id, word]

    def _prompt(self, brief: Brief) -> tuple[Respelling, list[int]]:
        text = brief.prompt()
        respelling = self._respell(text)
        return respelling, self.tokenizer.encode(respelling.hide(text))

    def _decode(self, prompts: list[tuple[Respelling, list[int], Task]]) -> list[Phrase | None]:
        """Most steps are refused, and the first token shows which, so only the rest go on."""
        batch = self.tokenizer.pad(
            {"input_ids": [item[1] for item in prompts]}, return_tensors="pt"
        )
        mask = batch.to(self.network.device).attention_mask
        leads = mask.new_tensor([self._lead(task) for *_, task in prompts])
        first = self.network(**batch, decoder_input_ids=leads, use_cache=False)
        chances = first.logits[:, -1].softmax(dim=-1)
        odds, openings = chances.max(dim=-1)
        rows = ((odds >= _LEAST_SURE) & (openings != self._refusal)).nonzero()[:, 0]
        phrases: list[Phrase | None] = [None] * len(prompts)
        if len(rows):
            output = self.network.generate(
                encoder_outputs=BaseModelOutput(first.encoder_last_hidden_state[rows]),
                attention_mask=mask[rows],
                decoder_input_ids=leads[rows],
                max_new_tokens=_LONGEST_PHRASE,
                return_dict_in_generate=True,
                output_logits=True,
            )
            chosen = torch.stack([step.softmax(dim=-1).amax(dim=-1) for step in output.logits], 1)
            for row, tokens, sure in zip(
                rows.tolist(), output.sequences[:, LEAD:], chosen, strict=True
            ):
                if self.tokenizer.eos_token_id in tokens:
                    text = self.tokenizer.decode(tokens, skip_special_tokens=True)
                    own = tuple(sure[tokens != self.tokenizer.pad_token_id].tolist())
                    refusal = float(chances[row, self._refusal])
                    phrases[row] = Phrase(prompts[row][0].restore(text), own, refusal)
        return phrases
