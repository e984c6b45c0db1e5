"""Train Yu et al.'s network and its ablations, and write each one's questions for a test file.

Usage: python recipes/questioner/ablations.py LABELS UNLABELLED TEST FOLDER [SETTINGS.toml]

Every run has the `paper` preset, then one more pass over the first 3,000 labels at its own gamma.
SETTINGS changes both stages. What FOLDER already has is kept. `tables.py` scores the questions. On
a GPU the runs go side by side.
"""

import json
import os
import sys
import time
from dataclasses import replace
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from random import Random

import torch

import hopsmith
from hopsmith import QUESTIONER_PRESETS, Example, QuestionerSettings
from hopsmith.pipeline import questioning
from hopsmith.questioner.content import Content, extract
from hopsmith.text.parsing import load_pipeline

FEW = 3000
labels, unlabelled, test, folder, *config = map(Path, sys.argv[1:])
few, started = folder / "few.jsonl", time.perf_counter()
PATTERNS = {"none": "none", "half": str(folder / "half"), "all": str(folder / "all")}
RUNS = {
    **{f"many-{share}": (labels, {"patterns": own}) for share, own in PATTERNS.items()},
    **{f"few-{share}": (few, {"patterns": own}) for share, own in PATTERNS.items()},
    "no-chain": (labels, {"patterns": PATTERNS["all"], "chain": False}),
    "baseline": (labels, {"patterns": "none", "network": "baseline"}),
}
GAMMAS = {"many-all": (0.0, 0.4, 0.8, 1.0), "baseline": (0.0,)}
nlp = cache(load_pipeline)


def settings_of(preset: str, **changes: object) -> QuestionerSettings:
    """A preset, with the user's settings and then a run's own."""
    own = QUESTIONER_PRESETS[preset]
    return replace(own.read(config[0], own) if config else own, **changes)


def content_of(example: Example) -> Content:
    """An example's chain, which all the runs share."""
    return extract(example, nlp())


def learn_patterns(share: str) -> None:
    """A pattern model, from all the unlabelled questions or a random half."""
    questions = hopsmith.read_questions(unlabelled)
    own = questions if share == "all" else Random(0).sample(questions, len(questions) // 2)
    (file := folder / f"{share}.txt").write_text("\n".join(own), encoding="utf-8")
    if not (folder / share / "patterns.json").exists():
        hopsmith.train_patterns(folder / share, questions=[file])


def train(name: str, data: Path, settings: QuestionerSettings, start: Path | None = None) -> None:
    """One stage of one run."""
    if not (folder / name / "questioner.json").exists():
        hopsmith.train_questioner(
            folder / name, examples=[data], settings=settings, start_from=start
        )
    print(f"{name} after {time.perf_counter() - started:.0f} s", flush=True)


def finish(run: str, gamma: float) -> None:
    """A run's second stage, and its questions."""
    name = f"{run}-{gamma}"
    train(name, few, settings_of("paper-reinforced", gamma=gamma), folder / run)
    for draw in (None, "uniform", "none") if name == "many-all-0.4" else (None,):
        written = hopsmith.predict_questions(test, questioner=folder / name, pattern=draw)
        (folder / f"{name}{f'-{draw}' if draw else ''}.json").write_text(json.dumps(written))


folder.mkdir(exist_ok=True)
few.write_bytes(b"".join(labels.read_bytes().splitlines(keepends=True)[:FEW]))
examples = [*hopsmith.read_examples(labels), *hopsmith.read_examples(test)]
new_pool = get_context("fork").Pool
with new_pool(os.cpu_count()) as pool:
    contents = dict(zip((e.id for e in examples), pool.map(content_of, examples, 50), strict=True))
questioning.extract = lambda example, *_: contents[example.id]
with new_pool(os.cpu_count() if torch.cuda.device_count() else 1) as pool:
    pool.map(learn_patterns, ("half", "all"))
    first = [(run, data, settings_of("paper", **own)) for run, (data, own) in RUNS.items()]
    pool.starmap(train, first, 1)
    pool.starmap(finish, [(run, gamma) for run in RUNS for gamma in GAMMAS.get(run, (0.4,))], 1)
