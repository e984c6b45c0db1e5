"""How often the shipped reader abstains, with and without the paragraph that has the answer.

Usage: python abstention.py DATA

The reader chooses among all of a question's paragraphs. The second figure is for the questions
whose answer is in just one of them, which is taken out. SQuAD's questions have no second figure.
"""

import sys
from dataclasses import replace

from hopsmith import Observer, read_examples
from hopsmith.metrics.answers import answer_match
from hopsmith.metrics.intervals import Score
from hopsmith.pipeline.prediction import findings
from hopsmith.reader.answerer import Answerer
from hopsmith.runtime.workers import Workers
from hopsmith.text.names import contains

workers, whole, short = Workers(Answerer.load), read_examples(sys.argv[1]), []
for example in whole:
    rest = tuple(p for p in example.context if not contains(" ".join(p[1]), example.answer))
    if rest and len(rest) == len(example.context) - 1 and example.answer not in ("yes", "no"):
        short.append(replace(example, context=rest))
for name, examples in (("whole", whole), ("without the answer", short)):
    if found := [finding for finding, _ in findings(workers, examples, Observer())]:
        pairs = zip(found, examples, strict=True)
        print(name, len(found), "abstains", Score.of(list(map(workers.local.abstains, found))))
        print(
            name,
            "best guess's F1",
            Score.of([answer_match(f.reading.answer, e).f1 for f, e in pairs]),
        )
