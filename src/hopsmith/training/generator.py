"""Training the generator."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from hopsmith.corpus.datasets import read_examples
from hopsmith.generator.model import LEAD, Encoded, StepWriter
from hopsmith.generator.prompts import Brief, Task
from hopsmith.records import HopsmithError, Observer
from hopsmith.runtime.weights import pinned
from hopsmith.text.parsing import load_pipeline
from hopsmith.training.alignment import align
from hopsmith.training.lessons import Lesson, read_lessons
from hopsmith.training.loop import check_new, fit
from hopsmith.training.settings import GeneratorSettings

_LONGEST_PROMPT = 200  # tokens; one longer lesson can double the memory that a run needs
_IGNORED = -100  # padding


def train_generator(
    output: str | Path,
    *,
    examples: Iterable[str | Path] = (),
    steps: Iterable[str | Path] = (),
    settings: GeneratorSettings | None = None,
    start_from: str | Path | None = None,
    pipeline: str | Path | None = None,
    observer: Observer | None = None,
) -> int:
    """Train a generator into the folder `output`, and return the number of lessons that it had.

    `examples` are files in HotpotQA's shape, and `steps` are files of labelled steps.
    `start_from` is a generator's folder, or "shipped", to train further. The same call resumes a
    run that was cut short.
    """
    settings, observer = settings or GeneratorSettings(), observer or Observer()
    check_new(Path(output))
    lessons = [lesson for path in steps for lesson in read_lessons(Path(path))]
    gold = [example for path in examples for example in read_examples(path)]
    nlp = load_pipeline(pipeline)
    for done, example in enumerate(gold, 1):
        lessons += align(example, nlp)
        observer.advance("Aligning", done, len(gold))
    if not lessons:
        raise HopsmithError(
            f"Nothing to train on: none of {len(gold)} examples aligns to a two-hop chain. "
            "Give more examples, or a file of labelled steps."
        )

    torch.manual_seed(settings.seed)
    if start_from is None:
        writer = StepWriter(pinned(settings.base), settings.rank)
    else:
        writer = StepWriter.load(start_from)
    for parameter in writer.network.parameters() if settings.bf16 else ():
        if not parameter.requires_grad:  # or autocast would convert it again at every step
            parameter.data = parameter.data.bfloat16()
    encoded = (writer.encode(brief, wordings) for brief, wordings in _by_step(lessons).items())
    items = [item for item in encoded if len(item[0]) <= _LONGEST_PROMPT]
    fit(
        writer.network,
        items,
        settings,
        loss=_loss,
        length=lambda item: len(item[0]),
        folder=Path(output),
        finish=writer.save,
        observer=observer,
    )
    return sum(len(wordings) for _, wordings in items)


def _by_step(lessons: list[Lesson]) -> dict[Brief, list[tuple[Task, str | None]]]:
    wordings = defaultdict(list)
    for lesson in lessons:
        wordings[lesson.brief].append((lesson.task, lesson.phrase))
    return wordings


def _loss(network: Any, batch: list[Encoded], device: torch.device) -> torch.Tensor:
    """The mean loss of a token. Refusals are one token long, so they are decoded apart."""

    def padded(rows: Iterable[list[int]]) -> torch.Tensor:
        return pad_sequence([torch.tensor(ids) for ids in rows], True, _IGNORED).to(device)

    inputs = padded(prompt for prompt, _ in batch)
    mask = inputs != _IGNORED
    states = network.get_encoder()(input_ids=inputs * mask, attention_mask=mask).last_hidden_state
    wordings = [(row, ids) for row, (_, targets) in enumerate(batch) for ids in targets]
    losses = []
    for refusing in (True, False):
        if group := [(row, ids) for row, ids in wordings if (len(ids) == LEAD + 1) == refusing]:
            rows, targets = [row for row, _ in group], padded(ids for _, ids in group)
            logits = network(
                encoder_outputs=(states[rows],),
                attention_mask=mask[rows],
                decoder_input_ids=targets[:, :-1].clamp(min=0),
                use_cache=False,
            ).logits[:, LEAD - 1 :]
            labels = targets[:, LEAD:]
            real = labels != _IGNORED
            losses.append(cross_entropy(logits[real].float(), labels[real], reduction="none"))
    return torch.cat(losses).mean()
