"""Training the reader."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from hopsmith.corpus.datasets import read_examples
from hopsmith.reader.decoding import Query
from hopsmith.reader.model import Calibration, Reader
from hopsmith.reader.network import Form, Logits
from hopsmith.reader.windows import Page, Span, Window
from hopsmith.records import HopsmithError, Observer
from hopsmith.training.loop import check_new, fit
from hopsmith.training.reading_lessons import Material, ReadingLesson
from hopsmith.training.settings import ReaderSettings

_FORMS = {"yes": Form.YES, "no": Form.NO, "": Form.NONE}


def train_reader(
    output: str | Path,
    *,
    examples: Iterable[str | Path],
    settings: ReaderSettings | None = None,
    start_from: str | Path | None = None,
    observer: Observer | None = None,
) -> int:
    """Train a reader into the folder `output`, and return the number of lessons that it had.

    `examples` are files of labelled questions. `start_from` is a reader's folder, or "shipped", to
    train further; its design is kept. The same call resumes a run that was cut short.
    """
    settings = settings or ReaderSettings()
    check_new(Path(output))
    material = Material((e for path in examples for e in read_examples(path)), settings.seed)
    torch.manual_seed(settings.seed)
    reader = Reader.load(start_from) if start_from else Reader(settings)
    reader.calibration = Calibration()  # an earlier one would not fit the new weights
    drawn = material.for_reader(selective=reader.selective, unanswerable=settings.unanswerable)
    lessons = [lesson for lesson in drawn if _can_teach(lesson)]
    if not any(lesson.answer for lesson in lessons):
        raise HopsmithError("Nothing to train on: no question has its answer in its paragraphs.")
    fit(
        reader.network,
        lessons,
        settings,
        loss=partial(_loss, reader, settings.support_weight),
        length=len,
        folder=Path(output),
        finish=reader.save,
        observer=observer or Observer(),
    )
    return len(lessons)


def answer_spans(lesson: ReadingLesson, page: Page) -> list[Span]:
    """Every place where the answer stands as whole words, in the supporting sentences if any."""
    pattern = re.compile(rf"(?<!\w){re.escape(' '.join(lesson.answer.split()))}(?!\w)")
    found = [
        (place in (lesson.support or ()), match.span())
        for place, span in page.sentences.items()
        for match in pattern.finditer(page.text, *span)
    ]
    return [span for supports, span in found if supports] or [span for _, span in found]


def _can_teach(lesson: ReadingLesson) -> bool:
    page = Page.of(lesson.paragraphs)
    has_answer = lesson.answer.lower() in _FORMS or answer_spans(lesson, page)
    return bool(page.sentences and has_answer)


def _loss(
    reader: Reader, support_weight: float, network: Any, batch: list[ReadingLesson], _: torch.device
) -> Tensor:
    """Section 4.7, but the answer's three terms are means, so the batch size does not weigh in."""
    pairs = [(one, w) for one in batch for w in reader.windows(Query(one.question, one.paragraphs))]
    answers, supports = [], []
    for (lesson, window), logits in zip(pairs, network([w for _, w in pairs]), strict=True):
        answers.append(_answer_loss(lesson, window, logits))
        if lesson.support is not None:
            wanted = logits.support.new_tensor([p in lesson.support for p in window.sentences()])
            supports.append(
                binary_cross_entropy_with_logits(logits.support, wanted, reduction="none")
            )
    loss = torch.stack(answers).mean()
    return loss + support_weight * torch.cat(supports).mean() if supports else loss


def _answer_loss(lesson: ReadingLesson, window: Window, logits: Logits) -> Tensor:
    """Any occurrence of the answer will do. A window that has none has not enough evidence."""
    forms = logits.form.log_softmax(0)
    if (form := _FORMS.get(lesson.answer.lower())) is not None:
        return -forms[form]
    low, high = window.context.spans[0][0], window.context.spans[-1][1]
    inside = (s for s in answer_spans(lesson, window.page) if low <= s[0] and s[1] <= high)
    runs = [run for span in inside if (run := window.context.within(span))]
    if not runs:
        return -forms[Form.NONE]
    edges = logits.edges.log_softmax(0)
    first, last = (edges[[run[-side] for run in runs], side].logsumexp(0) for side in (0, 1))
    return -(forms[Form.SPAN] + first + last)
