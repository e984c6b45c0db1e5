"""Train Bi-DAF, CGDe, FGIn and both at one budget, and score them: Cao and Liu's Tables 4 and 5.

With the `default` preset the pretrained transformer stays as it is, so that the four runs can share
its work, and only the layers above it learn.
"""

import time
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sharing import freeze_transformer

import hopsmith

parser = ArgumentParser(description=__doc__)
parser.add_argument("preset", choices=hopsmith.READER_PRESETS)
parser.add_argument("--train", nargs="+", required=True)
parser.add_argument("--test", nargs="+", required=True)
parser.add_argument("--config", type=Path, help="a TOML file of settings")
parser.add_argument("--only", nargs="+", default=["bidaf", "cgde", "fgin", "cgde-fgin"])
given = parser.parse_args()
settings = hopsmith.READER_PRESETS[given.preset]
settings = settings.read(given.config, settings) if given.config else settings
if given.preset == "default":
    freeze_transformer(head_learns=False)
for interaction in given.only:
    with TemporaryDirectory() as folder:
        start, own = time.perf_counter(), replace(settings, interaction=interaction)
        lessons = hopsmith.train_reader(folder, examples=given.train, settings=own)
        print(f"{interaction}: {lessons} lessons in {time.perf_counter() - start:.0f} s")
        for test in given.test:
            found = hopsmith.evaluate_answers(test, hopsmith.predict_answers(test, reader=folder))
            for name, score in found.scores.items():
                print(f"  {Path(test).name} {name} {score}", flush=True)
