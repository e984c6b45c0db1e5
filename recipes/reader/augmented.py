"""Train DFGN with and without generated questions, at three label budgets: Yu et al.'s Table 3.

Usage: python recipes/reader/augmented.py LABELS GENERATED TEST [UPDATES]

The budgets are the first 100 questions of LABELS, the first 1,000, and all. Every run has about the
same number of updates, so the generated questions do not also bring more training. On a GPU the
six run side by side.
"""

import sys
import time
from dataclasses import replace
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

import hopsmith
from hopsmith.runtime.weights import MINILM_RANKER

SETTINGS = hopsmith.ReaderSettings(
    interaction="dfgn",
    base=MINILM_RANKER.name,
    layers=6,
    batch_size=32,
    learning_rate=1e-3,
    dropout=0.1,
    unanswerable=0.0,
)
labels, generated = (Path(p).read_text(encoding="utf-8").splitlines() for p in sys.argv[1:3])
test, updates = sys.argv[3], int(sys.argv[4]) if len(sys.argv) > 4 else 800


def run(budget: int, extra: list[str]) -> None:
    """Train and score one reader."""
    rows, start = [*labels[:budget], *extra], time.perf_counter()
    epochs = max(round(updates / -(-len(rows) // SETTINGS.batch_size)), 1)
    with TemporaryDirectory() as folder:
        train, model = Path(folder, "train.jsonl"), Path(folder, "reader")
        train.write_text("\n".join(rows), encoding="utf-8")
        hopsmith.train_reader(model, examples=[train], settings=replace(SETTINGS, epochs=epochs))
        heading = f"{budget} + {len(extra)}: {epochs} epochs in {time.perf_counter() - start:.0f} s"
        found = hopsmith.evaluate_answers(test, hopsmith.predict_answers(test, reader=model))
    print(heading, *found.scores.items(), sep="\n  ", flush=True)


with get_context("fork").Pool(6 if torch.cuda.device_count() else 1) as pool:
    pool.starmap(run, product((100, 1000, len(labels)), ([], generated)))
