"""Draw a random sample of a file of labelled questions, to train on or to score.

Usage: python recipes/reader/sample.py FILE SIZE [SKIP] > sample.jsonl

The order is fixed, so SKIP gives questions that an earlier sample of that size did not have.
"""

import json
import sys
from itertools import accumulate
from random import Random

from hopsmith import read_examples
from hopsmith.records import SINGLE

examples = read_examples(sys.argv[1])
Random(0).shuffle(examples)
size, skip = int(sys.argv[2]), int(sys.argv[3]) if len(sys.argv) > 3 else 0
for example in examples[skip : skip + size]:
    row = {"_id": example.id, "question": example.question}
    if example.type == SINGLE:  # SQuAD's own shape keeps the other right answers
        ((title, sentences),), first = example.context, example.supporting_facts[0][1]
        text, offset = "".join(sentences), [0, *accumulate(map(len, sentences))][first]
        answers = [
            {"text": answer, "answer_start": max(text.find(answer, offset), 0)}
            for answer in (example.answer, *example.other_answers)
        ]
        row |= {"title": title, "context": text, "answers": answers}
    else:
        fields = ("answer", "type", "supporting_facts", "context")
        row |= {name: getattr(example, name) for name in fields}
    print(json.dumps(row))
