"""The network that words a step: a pretrained seq2seq model with a LoRA adapter."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.activations import NewGELUActivation
from transformers.modeling_outputs import BaseModelOutput

from hopsmith.generator.prompts import REFUSAL, Brief, Phrase, Task
from hopsmith.generator.spelling import Respelling
from hopsmith.records import HopsmithError
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.weights import SHIPPED, BaseModel

FORMAT = 1
LEAD = 2  # tokens that the decoder is given: its start, and the task
_CONFIG, _ADAPTER = "generator.json", "adapter.safetensors"
_LONGEST_PHRASE = 32  # tokens
# The first word decides most: "the" claims that a description fits one entity, and "a" does not.
_LEAST_SURE = 0.5

Encoded = tuple[list[int], list[list[int]]]


class StepWriter:
    """Words steps as questions or as descriptions, or refuses those that would mislead."""

    def __init__(self, base: BaseModel, rank: int) -> None:
        """Wrap `base` in a new adapter, which changes nothing until it is trained."""
        folder = base.fetch()
        self._base, self._base_folder, self._rank = base, folder, rank
        self.tokenizer: Any = AutoTokenizer.from_pretrained(folder)
        network = AutoModelForSeq2SeqLM.from_pretrained(
            folder,
            use_safetensors=True,
            dropout_rate=0.0,
            attn_implementation="eager",  # the fused kernel is slower on such short inputs
        )
        for module in network.modules():
            if isinstance(getattr(module, "act", None), NewGELUActivation):
                module.act = torch.nn.GELU("tanh")  # the same function, in one kernel
        lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
        self.network: Any = get_peft_model(network, lora)
        self._refusal: int = self.tokenizer.encode(REFUSAL)[0]
        self._survives = cache(self._round_trips)

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """Open a folder that ``train generator`` wrote. The default is the shipped model."""
        folder = folder or SHIPPED / "generator"
        try:
            config = json.loads((folder / _CONFIG).read_text(encoding="utf-8"))
            if config["format"] != FORMAT:
                raise HopsmithError(f"{folder} was written by a newer Hopsmith. Please upgrade.")
            adapter = load_file(folder / _ADAPTER)
            base, rank = BaseModel(**config["base"]), config["rank"]
        except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
            raise HopsmithError(f"{folder} is not a generator's folder: {error}") from error
        writer = cls(base, rank)
        set_peft_model_state_dict(writer.network, adapter)
        return writer

    def frozen(self) -> Self:
        """Fold the adapter into the network, which then writes faster but can learn no more."""
        self.network.merge_adapter()
        self.network = self.network.unload().to(best_device()).eval()
        return self

    def save(self, folder: Path) -> None:
        """Write the adapter, then the name of its base model. Neither appears until it is whole."""
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder, prefix=".hopsmith-") as drafts:
            files = self._files()
            for name, content in files.items():
                Path(drafts, name).write_bytes(content)
            for name in files:
                Path(drafts, name).replace(folder / name)

    def fingerprint(self) -> bytes:
        """Bytes that only a model with the same weights has. Take them before `frozen`."""
        base = [(file, file.stat().st_mtime_ns) for file in sorted(self._base_folder.iterdir())]
        return b"".join((repr(base).encode(), *self._files().values()))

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

    def _files(self) -> dict[str, bytes]:
        adapter = get_peft_model_state_dict(self.network, save_embedding_layers=False)
        config = {"format": FORMAT, "base": asdict(self._base), "rank": self._rank}
        return {
            _ADAPTER: save({name: weights.half() for name, weights in adapter.items()}),
            _CONFIG: f"{json.dumps(config, indent=2)}\n".encode(),
        }

    def _lead(self, task: Task) -> list[int]:
        """The decoder is told the task, so that one pass of the encoder trains both tasks."""
        word = self.tokenizer.encode(task, add_special_tokens=False)[-1]
        return [self.network.config.decoder_start_token_id, word]

    def _prompt(self, brief: Brief) -> tuple[Respelling, list[int]]:
        text = brief.prompt()
        respelling = Respelling(text, self._survives)
        return respelling, self.tokenizer.encode(respelling.hide(text))

    def _round_trips(self, word: str) -> bool:
        return bool(
            self.tokenizer.decode(self.tokenizer.encode(word), skip_special_tokens=True) == word
        )

    def _decode(self, prompts: list[tuple[Respelling, list[int], Task]]) -> list[Phrase | None]:
        """Most steps are refused, and the first token shows which, so only the rest go on."""
        batch = self.tokenizer.pad(
            {"input_ids": [item[1] for item in prompts]}, return_tensors="pt"
        )
        mask = batch.to(self.network.device).attention_mask
        leads = mask.new_tensor([self._lead(task) for *_, task in prompts])
        first = self.network(**batch, decoder_input_ids=leads, use_cache=False)
        odds, openings = first.logits[:, -1].softmax(dim=-1).max(dim=-1)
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
                    weakest = float(sure[tokens != self.tokenizer.pad_token_id].min())
                    phrases[row] = Phrase(prompts[row][0].restore(text), weakest)
        return phrases
