"""How far ``generate --style`` moves the phrasing.

Usage: python style.py CORPUS QUESTIONS SIZE

Each style's examples are those lines of QUESTIONS that have its form.
"""

import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import hopsmith

FORMS = (r"Between .+ and .+, wh", r"What (?:is|was) the [a-z ]+ of the ")
corpus, lines = hopsmith.load_corpus(sys.argv[1]), hopsmith.read_questions(sys.argv[2])
with TemporaryDirectory() as folder:
    for style in (None, *FORMS):
        file = Path(folder, "style.txt")
        file.write_text("\n".join(q for q in lines if re.match(style or "", q)), encoding="utf-8")
        records = hopsmith.generate(corpus, n=int(sys.argv[3]), style=style and file)
        counts = {form: sum(bool(re.match(form, r.question)) for r in records) for form in FORMS}
        print(f"{style}: {counts} of {len(records)}", flush=True)
