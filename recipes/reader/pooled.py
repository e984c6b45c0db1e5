"""Score ``answer`` over all the paragraphs of a data set, each as a document of its own.

Usage: python pooled.py DATA SIZE

SIZE random questions are asked. Where it abstains, it scores 0.
"""

import sys
import time
from random import Random

from hopsmith import Answering, Corpus, Document, read_examples
from hopsmith.metrics.answers import answer_match
from hopsmith.metrics.intervals import Score

examples = read_examples(sys.argv[1])
texts = {title: "".join(sentences) for example in examples for title, sentences in example.context}
documents = (Document.from_paragraphs(title, [text], title=title) for title, text in texts.items())
answering, asked = Answering(Corpus(tuple(documents))), Random(0).sample(examples, int(sys.argv[2]))
start = time.perf_counter()
answers = [answering.answer(example.question) for example in asked]
print(f"{len(texts)} paragraphs, {(time.perf_counter() - start) / len(asked):.2f} s a question")
scores = [answer_match(found.answer or "", e).f1 for found, e in zip(answers, asked, strict=True)]
print("F1", Score.of(scores))
print("abstains", Score.of([found.answer is None for found in answers]))
for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1)):
    pairs = [(a.confidence, f1) for a, f1 in zip(answers, scores, strict=True) if a.answer]
    right = [f1 >= 0.5 for confidence, f1 in pairs if low < confidence <= high]
    print(f"confidence {low} to {high}: {sum(right)} of {len(right)} right")
