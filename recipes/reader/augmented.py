"""Train DFGN with and without generated questions, at three label budgets: Yu et al.'s Table 3.

Usage: python recipes/reader/augmented.py LABELS GENERATED TEST

The budgets are the first 100 questions of LABELS, the first 1,000, and all. A run has as many
passes as make about LESSONS lessons, so the generated questions do not also bring more training.
The encoder stays as it is, so that the runs share its work, the parses and the selector's readings.
"""

import sys
import time
from dataclasses import replace
from functools import cache, partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from sharing import freeze_transformer

import hopsmith
from hopsmith.reader import entities
from hopsmith.reader.selector import Selector
from hopsmith.runtime.weights import MINILM_RANKER
from hopsmith.text.parsing import load_pipeline

LESSONS = 4800
SETTINGS = hopsmith.ReaderSettings(
    interaction="dfgn",
    base=MINILM_RANKER.name,
    width=96,
    batch_size=16,
    learning_rate=3e-3,
    dropout=0.1,
    unanswerable=0.0,
)
freeze_transformer(head_learns=True)
graph, look, seen = cache(partial(entities._graph, load_pipeline())), Selector.look, {}
entities._graph = lambda _, paragraphs: graph(paragraphs)
Selector.look = lambda own, pools: (
    seen.get(key := repr(pools)) or seen.setdefault(key, look(own, pools))
)

labels, generated = (Path(p).read_text(encoding="utf-8").splitlines() for p in sys.argv[1:3])
for budget, extra in product((100, 1000, len(labels)), ([], generated)):
    rows, start = [*labels[:budget], *extra], time.perf_counter()
    settings = replace(SETTINGS, epochs=max(round(LESSONS / len(rows)), 1))
    with TemporaryDirectory() as folder:
        train, model = Path(folder, "train.jsonl"), Path(folder, "reader")
        train.write_text("\n".join(rows), encoding="utf-8")
        hopsmith.train_reader(model, examples=[train], settings=settings)
        print(f"{budget} + {len(extra)}: {settings.epochs} x, {time.perf_counter() - start:.0f} s")
        predictions = hopsmith.predict_answers(sys.argv[3], reader=model)
    for name, score in hopsmith.evaluate_answers(sys.argv[3], predictions).scores.items():
        print(f"  {name} {score}", flush=True)
