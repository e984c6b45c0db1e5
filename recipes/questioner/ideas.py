"""What the chain, a pattern and reinforcement each do for the shipped questioner.

Usage: python recipes/questioner/ideas.py VALID SIZE REINFORCED

REINFORCED is the shipped model after a run with a gamma above zero. The chain is withheld from the
model as it is, which was trained with one.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import hopsmith
from hopsmith.reader.answerer import Answerer
from hopsmith.runtime.weights import SHIPPED
from hopsmith.training.rewards import Checked

examples = hopsmith.read_examples(sys.argv[1])[: int(sys.argv[2])]
checked = Checked(Answerer.load())
with TemporaryDirectory() as chainless:
    shutil.copytree(SHIPPED / "questioner", chainless, dirs_exist_ok=True)
    config = json.loads((path := Path(chainless, "questioner.json")).read_text(encoding="utf-8"))
    config["design"]["chain"] = False
    path.write_text(json.dumps(config), encoding="utf-8")
    for name, options in {
        "shipped": {},
        "no chain": {"questioner": chainless},
        "a pattern": {"pattern": "matched"},
        "reinforced": {"questioner": sys.argv[3]},
    }.items():
        written = hopsmith.predict_questions(examples, **options)
        scores = hopsmith.evaluate_questions(examples, written).scores
        passed = sum(checked([written[example.id] for example in examples], examples))
        print(name, scores["bleu_4"], scores["distinct_2"], f"{passed:.0f} pass", flush=True)
