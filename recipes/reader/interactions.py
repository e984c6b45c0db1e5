"""Train Bi-DAF, CGDe, FGIn and both at one budget, and score them: Cao and Liu's Tables 4 and 5.

Usage: python recipes/reader/interactions.py PRESET TRAIN TEST [SETTINGS.toml]

With the `default` preset the pretrained transformer stays as it is, so that the four runs can share
its work, and only the layers above it learn. On a GPU the four run side by side.
"""

import sys
import time
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

import hopsmith
from hopsmith.reader.transformer import Output, Transformer
from hopsmith.reader.windows import Window

encode, encoded = Transformer.forward, {}


def encode_once(transformer: Transformer, windows: list[Window]) -> Output:
    """The frozen transformer's output, which the runs share because they share a seed."""
    key = repr((transformer.hidden, windows))
    if key not in encoded:
        with torch.inference_mode(False), torch.no_grad():
            encoded[key] = encode(transformer, windows)
        encoded[key].task.hidden_states = ()
    return encoded[key]


def run(interaction: str) -> None:
    """Train and score one reader."""
    with TemporaryDirectory() as folder:
        start, own = time.perf_counter(), replace(settings, interaction=interaction)
        lessons = hopsmith.train_reader(folder, examples=[train], settings=own)
        heading = f"{interaction}: {lessons} lessons in {time.perf_counter() - start:.0f} s"
        found = hopsmith.evaluate_answers(test, hopsmith.predict_answers(test, reader=folder))
    print(heading, *found.scores.items(), sep="\n  ", flush=True)


preset, train, test, *config = sys.argv[1:]
settings = hopsmith.READER_PRESETS[preset]
settings = settings.read(Path(config[0]), settings) if config else settings
if preset == "default":
    Transformer.forward = encode_once
with get_context("fork").Pool(4 if torch.cuda.device_count() else 1) as pool:
    pool.map(run, ("bidaf", "cgde", "fgin", "cgde-fgin"))
