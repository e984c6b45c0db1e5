"""A training step of the paper's reader and of the pattern model, beside their plain equations.

Usage: python benchmarks/training.py DATA

Both plain versions are batched tensor code. They lack only the savings that the docs describe.
"""

import sys
import time
from collections.abc import Callable, Sequence
from unittest.mock import patch

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from hopsmith import READER_PRESETS, read_examples
from hopsmith.patterns.hsmm import OPENING, Observed, SemiMarkov
from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import LONGEST_SEGMENT, phrase
from hopsmith.reader.decoding import Query
from hopsmith.reader.interaction import Interaction, masked_softmax
from hopsmith.reader.model import Reader
from hopsmith.reader.windows import Window
from hopsmith.text.parsing import load_pipeline

_NEVER = -1e5
_interact = Interaction.forward


def plain_interaction(
    layer: Interaction, context: Tensor, mask: Tensor, question: Tensor, asked: Tensor
) -> tuple[Tensor, Tensor]:
    """FGIn with the J × T × 2d tensor of Eq. 13."""
    if not layer.fine:
        return _interact(layer, context, mask, question, asked)
    question = layer.decomposition(context, mask, question)
    scores = layer.similarity(context, question)
    attended = masked_softmax(scores, asked[:, None], 2) @ question
    weights = masked_softmax(scores, mask[..., None], 1) * asked[:, None]
    weighted = (weights[..., None] * context[:, :, None]).sum(2)
    return torch.cat([context, attended, context * weighted, weighted * attended], -1), scores


def plain_emissions(model: SemiMarkov, questions: Sequence[Observed]) -> Tensor:
    """Eq. 3 with a softmax for every state, position and offset."""
    ids = pad_sequence([torch.tensor(question.ids) for question in questions], True)
    runs = pad(ids, (0, LONGEST_SEGMENT - 1)).unfold(1, LONGEST_SEGMENT, 1)
    shape, hidden, each = (*ids.shape, *model.states.shape), None, []
    for offset in range(LONGEST_SEGMENT):
        fed = model.terms(runs[..., offset - 1] if offset else torch.full_like(ids, OPENING))
        inputs = torch.cat([model.states.expand(shape), fed[:, :, None].expand(shape)], -1)
        hidden = model.cell(inputs.flatten(0, 2), hidden)
        logs = model.output(hidden.view(shape) * model.gates).log_softmax(-1)
        each.append(logs.take_along_dim(runs[..., offset, None, None], -1)[..., 0])
    allowed = torch.zeros(runs.shape, dtype=torch.bool)
    for row, question in enumerate(questions):
        for start, end in question.segments:
            allowed[row, start, end - start - 1] = True
    return torch.stack(each, 2).cumsum(2).masked_fill(~allowed[..., None], _NEVER)


def report(name: str, loss: Callable[[], Tensor]) -> None:
    """Print the best time of three, for the loss and its gradients."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        (value := loss()).backward()
        times.append(time.perf_counter() - start)
    print(f"{name}: {min(times):.2f} s, loss {value.item():.2f}")


examples, patterns = read_examples(sys.argv[1])[:32], Patterns.load()
observed = list(map(patterns.observe, phrase((e.question for e in examples), load_pipeline())))
patterns.network.requires_grad_()
report("patterns", lambda: -patterns.network(observed).mean())
with patch.object(SemiMarkov, "emissions", plain_emissions):
    report("plain patterns", lambda: -patterns.network(observed).mean())

reader = Reader(READER_PRESETS["paper"])
windows = [w for e in examples[:8] for w in reader.windows(Query(e.question, e.context))]
report("reader", lambda: sum(out.form.logsumexp(0) for out in reader.network(windows)))
with (
    patch.object(Interaction, "forward", plain_interaction),
    patch.object(Window, "paragraph_lengths", lambda window: [len(window.context)]),
):
    report("plain reader", lambda: sum(out.form.logsumexp(0) for out in reader.network(windows)))
