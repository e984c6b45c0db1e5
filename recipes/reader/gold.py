"""Keep only each question's gold paragraphs.

Usage: python recipes/reader/gold.py FILE... > gold.jsonl
"""

import json
import sys
from pathlib import Path

for name in sys.argv[1:]:
    for record in map(json.loads, Path(name).read_text(encoding="utf-8").splitlines()):
        titles = {title for title, _ in record["supporting_facts"]}
        print(json.dumps(record | {"context": [p for p in record["context"] if p[0] in titles]}))
