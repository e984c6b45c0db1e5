"""Letting several runs of a reader share the work of one frozen transformer."""

from collections.abc import Sequence
from types import SimpleNamespace

import torch
from torch.nn.utils.rnn import pad_sequence

from hopsmith.reader.transformer import Output, Transformer
from hopsmith.reader.windows import Window


def freeze_transformer(*, head_learns: bool) -> None:
    """From now on a reader's adapter does not learn, and each window is encoded only once."""
    encode, encoded = Transformer.forward, {}

    def forward(transformer: Transformer, windows: Sequence[Window]) -> Output:
        if not hasattr(transformer.model, "qa_outputs"):  # the selector's
            return encode(transformer, windows)
        keys = [(*window.question.pieces, None, *window.context.pieces) for window in windows]
        with torch.inference_mode(False), torch.no_grad():
            for key, window in zip(keys, windows, strict=True):
                if key not in encoded:
                    own = encode(transformer, [window])
                    encoded[key] = own.states[0], own.questions[0], own.contexts[0]
        rows, questions, contexts = map(list, zip(*map(encoded.get, keys), strict=True))
        states = pad_sequence(rows, batch_first=True)
        edges = transformer.model.qa_outputs(states)
        first, last = (edges if head_learns else edges.detach()).unbind(-1)
        task = SimpleNamespace(start_logits=first, end_logits=last)
        return Output(states, task, questions, contexts)

    Transformer.forward = forward
