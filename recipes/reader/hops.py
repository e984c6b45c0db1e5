"""Turn the generator's labelled steps into single-hop questions for the reader.

Usage: python recipes/reader/hops.py STEPS SIZE > hops.jsonl

STEPS is from recipes/generator/steps.py. Each sentence is put among others, with one that has the
same name where there is one, as in a user's paragraph. Without such lessons the reader doubts a
plain answer that follows a sentence about something else.
"""

import json
import sys
from pathlib import Path
from random import Random

from hopsmith.generator.prompts import KNOWN

random = Random(0)
steps = list(map(json.loads, Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()))
sentences = list(dict.fromkeys(step["sentence"] for step in steps))
rows = []
for step in random.sample(steps, len(steps)):
    sentence = step["sentence"]
    name, answer = sentence[slice(*step["known"])], sentence[slice(*step["target"])]
    if (
        not step.get("question")
        or step.get("target_name")
        or not name[0].isupper()
        or len(name) < 5
    ):
        continue
    others = [other for other in sentences if answer not in other and len(other) < 200]
    before = random.choice([other for other in others if name in other] or others)
    after = random.sample(others, random.randrange(2))
    rows.append(
        {
            "_id": f"hop-{len(rows)}",
            "question": step["question"].replace(KNOWN, name),
            "title": random.choice((name, "Notes")),
            "context": " ".join((before, sentence, *after)),
            "answers": [{"text": answer, "answer_start": len(before) + 1 + step["target"][0]}],
        }
    )
print("\n".join(map(json.dumps, rows[: int(sys.argv[2])])))
