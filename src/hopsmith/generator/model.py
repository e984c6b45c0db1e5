"""The network that words a step: a pretrained seq2seq model with a LoRA adapter."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from peft import get_peft_model_state_dict, set_peft_model_state_dict

from hopsmith.generator.adapter import adapted
from hopsmith.generator.engine import Engine
from hopsmith.generator.prompts import REFUSAL, Brief, Phrase, Task
from hopsmith.generator.spelling import Respelling, respeller
from hopsmith.runtime.folders import Folder, Tensors
from hopsmith.runtime.weights import BaseModel

LEAD = 2  # tokens that the decoder is given: its start, and the task
_FOLDER = Folder("generator", 1)
_LONGEST_PHRASE = 32  # tokens
# The first word decides most: "the" claims that a description fits one entity, and "a" does not.
_LEAST_SURE = 0.5

type Encoded = tuple[list[int], list[list[int]]]


class StepWriter:
    """Words steps as questions or as descriptions, or refuses those that would mislead.

    Once it has written, it can no longer learn or be saved.
    """

    def __init__(self, base: BaseModel, rank: int) -> None:
        """Wrap `base` in a new adapter, which changes nothing until it is trained."""
        self._base, self._rank = base, rank
        self.tokenizer, self.network = adapted(base, rank)
        self._refusal: int = self.tokenizer.encode(REFUSAL)[0]
        self._start: int = self.network.config.decoder_start_token_id
        self._respell = respeller(self.tokenizer)

    @classmethod
    def load(cls, folder: str | Path | None = None) -> StepWriter:
        """Open a folder that ``train generator`` wrote. The default is the shipped model."""

        def build(config: dict[str, Any], adapter: Tensors) -> StepWriter:
            writer = cls(BaseModel(**config["base"]), config["rank"])
            set_peft_model_state_dict(writer.network, adapter)
            return writer

        return _FOLDER.load(folder, build)

    def save(self, folder: Path) -> None:
        """Write the adapter, and the name of its base model."""
        _FOLDER.save(folder, *self._stored())

    def fingerprint(self) -> bytes:
        """Bytes that only a model with the same weights has. Take them before it writes."""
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
        prompts = [self._prompt(brief) for brief, _ in requests]
        found = self._engine.greedy(
            [tokens for _, tokens in prompts],
            [self._lead(task)[-1] for _, task in requests],
            refusal=self._refusal,
            least_sure=_LEAST_SURE,
            longest=_LONGEST_PHRASE,
        )
        phrases: list[Phrase | None] = []
        for (respelling, _), own in zip(prompts, found, strict=True):
            text = respelling.restore(self.tokenizer.decode(own.tokens, skip_special_tokens=True))
            whole = self.tokenizer.eos_token_id in own.tokens[1:]
            phrases.append(Phrase(text, tuple(own.chances), own.refusal) if whole else None)
        return phrases

    @cached_property
    def _engine(self) -> Engine:
        engine = Engine(self._base, self.tokenizer, self.network)
        del self.network  # the engine has its own copy of the weights
        return engine

    def _stored(self) -> tuple[dict[str, Any], Tensors]:
        adapter = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        return {"base": asdict(self._base), "rank": self._rank}, adapter

    def _lead(self, task: Task) -> list[int]:
        """The decoder is told the task, so that one pass of the encoder trains both tasks."""
        word = self.tokenizer.encode(task, add_special_tokens=False)[-1]
        return [self._start, word]

    def _prompt(self, brief: Brief) -> tuple[Respelling, list[int]]:
        text = brief.prompt()
        respelling = self._respell(text)
        return respelling, self.tokenizer.encode(respelling.hide(text))
