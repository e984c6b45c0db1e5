"""Train Yu et al.'s network and its ablations, and write each one's questions for a test file.

Usage: python recipes/questioner/ablations.py LABELS UNLABELLED TEST FOLDER [SETTINGS.toml]

Each run has the `paper` preset, as SETTINGS changes it. Those of Table 1 then go on with the
`paper-reinforced` preset, over the first 400 labels and at their own gamma. What FOLDER already has
is kept. `tables.py` scores the questions. Each CPU core does one run at a time.
"""

import json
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

FEW, FURTHER = 2000, 400
PAPER, REINFORCED = QUESTIONER_PRESETS["paper"], QUESTIONER_PRESETS["paper-reinforced"]
labels, unlabelled, test, folder, *config = map(Path, sys.argv[1:])
few, further, started = folder / "few.jsonl", folder / "further.jsonl", time.perf_counter()
PATTERNS = {"all": str(folder / "all"), "half": str(folder / "half"), "none": "none"}
RUNS = {
    **{f"many-{share}": (labels, {"patterns": own}) for share, own in PATTERNS.items()},
    "no-chain": (labels, {"patterns": PATTERNS["all"], "chain": False}),
    "baseline": (labels, {"patterns": "none", "network": "baseline"}),
    **{f"few-{share}": (few, {"patterns": own}) for share, own in PATTERNS.items()},
}
GAMMAS = {"many-all": (0.4, 0.8, 0.0), "baseline": (0.0,)}
nlp = cache(load_pipeline)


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
    """One stage of one run, and its questions."""
    model = folder / name
    if not (model / "questioner.json").exists():
        hopsmith.train_questioner(model, examples=[data], settings=settings, start_from=start)
    print(f"{name} after {time.perf_counter() - started:.0f} s", flush=True)
    for draw in (None, "uniform", "none") if name == "many-all-0.4" else (None,):
        path = folder / f"{name}{f'-{draw}' if draw else ''}.json"
        if not path.exists() and name not in ("no-chain", "baseline"):
            written = hopsmith.predict_questions(test, questioner=model, pattern=draw)
            path.write_text(json.dumps(written), encoding="utf-8")


def run(name: str) -> None:
    """Both stages."""
    data, changes = RUNS[name]
    first = QuestionerSettings.read(config[0], PAPER) if config else PAPER
    train(name, data, replace(first, **changes))
    for gamma in GAMMAS.get(name, (0.4,) if data == labels else ()):
        train(f"{name}-{gamma}", further, replace(REINFORCED, gamma=gamma), folder / name)


folder.mkdir(exist_ok=True)
for path, size in ((few, FEW), (further, FURTHER)):
    path.write_bytes(b"".join(labels.read_bytes().splitlines(keepends=True)[:size]))
examples = [*hopsmith.read_examples(labels), *hopsmith.read_examples(test)]
torch.set_num_threads(1)
new_pool = get_context("fork").Pool
with new_pool() as pool:
    contents = dict(zip(examples, pool.map(content_of, examples, 50), strict=True))
questioning.extract = lambda example, *_: contents[example]
with new_pool() as pool:
    pool.map(learn_patterns, ("half", "all"))
    pool.map(run, RUNS, 1)
