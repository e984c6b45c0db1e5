"""A pretrained transformer with an adapter, over a question and a text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

from hopsmith.reader.windows import Tokens, Window
from hopsmith.runtime.weights import BaseModel

_LAYER = re.compile(r"\.(\d+)\.")
_MOST_TOKENS = 512


@dataclass(frozen=True, slots=True)
class Output:
    """The last states and the task's output, with where each row's question and context lie."""

    states: Tensor  # (window, token, hidden)
    task: Any
    questions: list[slice]
    contexts: list[slice]


def gather(states: Tensor, parts: Sequence[slice]) -> Tensor:
    """One slice of each row, padded to a batch."""
    return pad_sequence([row[part] for row, part in zip(states, parts, strict=True)], True)


class Transformer(nn.Module):
    """`task` is a class such as ``AutoModelForQuestionAnswering``. Its head and the adapter learn.

    Only the top `layers` are adapted, so the backward pass stops early.
    """

    def __init__(
        self, base: BaseModel, task: Any, *, rank: int, layers: int, **config: Any
    ) -> None:
        super().__init__()
        folder = base.fetch()
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, split_special_tokens=True)
        self.model: Any = task.from_pretrained(folder, use_safetensors=True, **config)
        self.hidden: int = self.model.config.hidden_size
        lowest = self.model.config.num_hidden_layers - layers
        adapted = [
            name
            for name, module in self.model.named_modules()
            if isinstance(module, nn.Linear) and (n := _LAYER.search(name)) and int(n[1]) >= lowest
        ]
        lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=adapted)
        inject_adapter_in_model(lora, self.model)
        for child in self.model.children():
            if child is not self.model.base_model:
                child.requires_grad_(True)

        pair = self._tokenizer("a", "b")  # shows which special tokens go where
        first, second = (pair.sequence_ids().index(side) for side in (0, 1))
        ids = pair["input_ids"]
        self._frame = ids[:first], ids[first + 1 : second], ids[second + 1 :]
        self._typed = any(pair.get("token_type_ids", ()))
        self.window: int = min(self._tokenizer.model_max_length, _MOST_TOKENS) - (len(ids) - 2)

    def tokenize(self, text: str) -> Tokens:
        """The model's own pieces. The name of a special token in `text` is only text."""
        encoded = self._tokenizer(text, add_special_tokens=False, verbose=False).encodings[0]
        return Tokens(encoded.tokens, encoded.offsets)

    def fold(self) -> None:
        """Fold the adapter into the weights, which then run faster but can learn no more."""
        for module in self.model.modules():
            if isinstance(module, LoraLayer):
                module.merge()

    def forward(self, windows: Sequence[Window]) -> Output:
        """Run the windows as one padded batch."""
        opening, middle, closing = self._frame
        rows, questions, contexts = [], [], []
        for window in windows:
            asked, context = (
                self._tokenizer.convert_tokens_to_ids(tokens.pieces)
                for tokens in (window.question, window.context)
            )
            rows.append(torch.tensor([*opening, *asked, *middle, *context, *closing]))
            questions.append(slice(len(opening), len(opening) + len(asked)))
            start = questions[-1].stop + len(middle)
            contexts.append(slice(start, start + len(context)))
        ids = pad_sequence(rows, True, self._tokenizer.pad_token_id)
        positions = torch.arange(ids.shape[1])
        real = positions < torch.tensor([[len(row)] for row in rows])
        inputs = {"input_ids": ids, "attention_mask": real}
        if self._typed:
            inputs["token_type_ids"] = positions >= torch.tensor([[c.start] for c in contexts])
        inputs = {name: value.long().to(self.model.device) for name, value in inputs.items()}
        # Dropout stays off: it nearly halves the speed on a CPU, and one pass does not overfit.
        task = self.model.eval()(**inputs, output_hidden_states=True)
        return Output(task.hidden_states[-1], task, questions, contexts)
