"""Fitting a reader's confidence, and its bar for abstaining, to questions that it has not seen."""

from pathlib import Path

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from hopsmith.corpus.datasets import Examples, as_examples
from hopsmith.metrics.answers import answer_match
from hopsmith.pipeline.prediction import findings
from hopsmith.reader.answerer import Answerer
from hopsmith.reader.model import Calibration, Reader, log_odds
from hopsmith.records import HopsmithError, Observer
from hopsmith.runtime.workers import Workers

_RIGHT = 0.5  # the F1 at which an answer counts as right
_WRONGLY_SILENT = 0.14  # the share of answerable questions that a reader may abstain on
_SURE = 1.5  # a margin at which it never does
_FEWEST = 50


def calibrate_reader(
    folder: str | Path,
    data: Examples,
    *,
    selector: str | Path | None = None,
    observer: Observer | None = None,
) -> Calibration:
    """Calibrate the reader in `folder` on labelled questions, and store the result there."""
    examples = [example for example in as_examples(data) if example.answer]
    if len(examples) < _FEWEST:
        raise HopsmithError(f"Calibration needs {_FEWEST} answered questions, not {len(examples)}.")
    workers = Workers(Answerer.load, folder, selector)
    found = [finding for finding, _ in findings(workers, examples, observer or Observer())]
    right = [
        answer_match(f.reading.answer, e).f1 >= _RIGHT for f, e in zip(found, examples, strict=True)
    ]
    margins = sorted(finding.margin for finding in found)
    reader = Reader.load(folder)
    reader.calibration = Calibration(
        *platt([finding.probability for finding in found], right),
        least_margin=round(min(margins[int(_WRONGLY_SILENT * len(margins))], _SURE), 3),
    )
    reader.save(Path(folder))
    return reader.calibration


def platt(probabilities: list[float], right: list[bool]) -> tuple[float, float]:
    """The slope and offset that best turn the log odds into those of being right."""
    odds, wanted = torch.tensor(list(map(log_odds, probabilities))), torch.tensor(right).float()
    unchanged = torch.tensor([1.0, 0.0])
    line = unchanged.clone().requires_grad_()
    optimizer = torch.optim.LBFGS([line], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        misfit = binary_cross_entropy_with_logits(line[0] * odds + line[1], wanted, reduction="sum")
        value = misfit + (line - unchanged).square().sum() / 2
        value.backward()  # type: ignore[no-untyped-call]
        return value

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    slope, offset = line.tolist()
    return round(slope, 3), round(offset, 3)
