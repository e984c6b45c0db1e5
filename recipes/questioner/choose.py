"""Choose the HotpotQA training questions that are worth a questioner's time.

Usage: python recipes/questioner/choose.py FILE... > chosen.jsonl

Those marked easy, and the long ones, mostly paste one sentence, and teach a model to do the same.
"""

import json
import sys
from pathlib import Path

_MOST_WORDS = 24

for name in sys.argv[1:]:
    for line in Path(name).read_text(encoding="utf-8").splitlines():
        record = json.loads(line)
        if record.get("level") != "easy" and len(record["question"].split()) <= _MOST_WORDS:
            print(json.dumps(record))
