"""``predict answers`` beside Haystack's reader, on the same questions. Loading is not timed.

Usage: python benchmarks/answers.py DATA SIZE

It needs ``pip install transformers-haystack``.
"""

import os
import sys
import time

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "False"

from haystack import Document
from haystack_integrations.components.readers.transformers import TransformersExtractiveReader

from hopsmith import Example, Observer, evaluate_answers, read_examples
from hopsmith.pipeline.prediction import findings
from hopsmith.reader.answerer import Answerer
from hopsmith.runtime.weights import ROBERTA_SQUAD
from hopsmith.runtime.workers import Workers

examples, workers = read_examples(sys.argv[1])[: int(sys.argv[2])], Workers(Answerer.load)
peer = TransformersExtractiveReader(ROBERTA_SQUAD.fetch(), top_k=1, no_answer=False)
peer.warm_up()


def hopsmith(asked: list[Example]) -> list[str]:
    """Our answers."""
    return [finding.reading.answer for finding, _ in findings(workers, asked, Observer())]


def haystack(asked: list[Example]) -> list[str]:
    """Its answers, with each paragraph as a document."""
    pools = [[Document(content="".join(own)) for _, own in e.context] for e in asked]
    return [peer.run(e.question, p)["answers"][0].data for e, p in zip(asked, pools, strict=True)]


for run in (hopsmith, haystack):
    run(examples[:1])
    start = time.perf_counter()
    answers = dict(zip((example.id for example in examples), run(examples), strict=True))
    rate = len(examples) / (time.perf_counter() - start)
    score = evaluate_answers(examples, answers).scores["answer_f1"]
    print(f"{run.__name__}: {rate:.2f} questions/s, answer F1 {score}")
