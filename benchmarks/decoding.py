"""The shipped questioner's engine beside batched ``transformers`` on the same weights.

Usage: python benchmarks/decoding.py DATA SIZE
"""

import sys
import time
from functools import partial

from hopsmith import read_examples
from hopsmith.questioner.content import extract
from hopsmith.questioner.model import Questioner
from hopsmith.questioner.seq2seq import SEARCH
from hopsmith.questioner.writer import LONGEST_QUESTION, Ask
from hopsmith.runtime.batching import in_batches
from hopsmith.text.parsing import load_pipeline

nlp, examples = load_pipeline(), read_examples(sys.argv[1])[: int(sys.argv[2])]
asks = [Ask(extract(example, nlp)) for example in examples]
ours, theirs = Questioner.load().network, Questioner.load().network
merged = theirs.model.merge_and_unload()
ours.write(asks[:1], 1)


def transformers(batch: list[Ask], beams: int) -> list[object]:
    """The same search, by ``generate``."""
    options = {"num_beams": beams, "max_new_tokens": LONGEST_QUESTION, **SEARCH}
    inputs = theirs.batch(theirs.inputs(batch)[1])
    return list(merged.generate(**inputs, early_stopping=beams > 1, **options))


for beams in (1, 4):
    for name, run in (("hopsmith", ours.write), ("transformers", transformers)):
        start = time.perf_counter()
        in_batches(partial(run, beams=beams), asks, length=len, budget=8000)
        print(f"{name}, {beams} beams: {len(asks) / (time.perf_counter() - start):.2f} questions/s")
