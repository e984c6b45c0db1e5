"""The time and peak memory of ``generate`` on some of a data set's paragraphs, with no cache.

Usage: python benchmarks/scaling.py DATA PARAGRAPHS QUESTIONS
"""

import os
import resource
import sys
import time
from itertools import islice
from tempfile import TemporaryDirectory

from hopsmith import Corpus, Document, Generation, Observer, read_examples


class Stopwatch(Observer):
    """Prints the time at which each stage begins."""

    def __init__(self) -> None:
        self._start, self._stages = time.perf_counter(), set()

    def advance(self, stage: str, done: int, total: int, note: str = "") -> None:
        """Note a stage."""
        if stage not in self._stages:
            self._stages.add(stage)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
            print(f"{time.perf_counter() - self._start:5.0f} s {peak:.1f} GB  {stage}", flush=True)


texts = {title: "".join(own) for e in read_examples(sys.argv[1]) for title, own in e.context}
chosen = islice(texts.items(), int(sys.argv[2]))
corpus = Corpus(tuple(Document.from_paragraphs(t, [text], title=t) for t, text in chosen))
with TemporaryDirectory() as os.environ["HOPSMITH_CACHE"]:
    watch = Stopwatch()
    records = list(Generation(corpus, n=int(sys.argv[3]), observer=watch))
    watch.advance(f"{len(records)} questions from {len(corpus.documents)} paragraphs", 1, 1)
