"""The time and peak memory of ``generate`` on some of a data set's paragraphs.

Usage: python benchmarks/scaling.py DATA PARAGRAPHS QUESTIONS OUTPUT.jsonl

Point HOPSMITH_CACHE at an empty folder, or the parses may come from the cache.
"""

import resource
import sys
import time
from itertools import islice

from hopsmith import Corpus, Document, Generation, Observer, read_examples, write_records


class Stopwatch(Observer):
    """Prints when each stage begins, and when each hundredth question comes."""

    def __init__(self) -> None:
        self._start, self._stages = time.perf_counter(), set()

    def advance(self, stage: str, done: int, total: int, note: str = "") -> None:
        """Note a stage."""
        ends = done == total or (stage.startswith("Writing") and done % 100 == 0)
        if stage not in self._stages or ends:
            self._stages.add(stage)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20  # Linux counts kB
            elapsed = time.perf_counter() - self._start
            print(f"{elapsed:5.0f} s {peak:.1f} GB  {stage} {done}", flush=True)


texts = {title: "".join(own) for e in read_examples(sys.argv[1]) for title, own in e.context}
chosen = islice(texts.items(), int(sys.argv[2]))
corpus = Corpus(tuple(Document.from_paragraphs(t, [text], title=t) for t, text in chosen))
write_records(Generation(corpus, n=int(sys.argv[3]), observer=Stopwatch()), sys.argv[4])
