"""Train Bi-DAF, CGDe, FGIn and both at one budget, and score them: Cao and Liu's Tables 4 and 5.

Usage: python recipes/reader/interactions.py PRESET TRAIN TEST [SETTINGS.toml]

With the `default` preset the pretrained transformer stays as it is, so that the four runs can share
its work, and only the layers above it learn.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sharing import freeze_transformer

import hopsmith

preset, train, test, *config = sys.argv[1:]
settings = hopsmith.READER_PRESETS[preset]
settings = settings.read(Path(config[0]), settings) if config else settings
if preset == "default":
    freeze_transformer(head_learns=False)
for interaction in ("bidaf", "cgde", "fgin", "cgde-fgin"):
    with TemporaryDirectory() as folder:
        start, own = time.perf_counter(), replace(settings, interaction=interaction)
        lessons = hopsmith.train_reader(folder, examples=[train], settings=own)
        print(f"{interaction}: {lessons} lessons in {time.perf_counter() - start:.0f} s")
        found = hopsmith.evaluate_answers(test, hopsmith.predict_answers(test, reader=folder))
    for name, score in found.scores.items():
        print(f"  {name} {score}", flush=True)
