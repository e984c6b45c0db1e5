"""Write every export of the sample records into a folder, for check_loaders.py to read."""

import sys
from pathlib import Path

from export_samples import AWKWARD, AWKWARD_DOCUMENTS, CORPUS, GOOD, store

from hopsmith.corpus.files import Corpus
from hopsmith.export.exporting import export_records
from hopsmith.export.formats import Format

if __name__ == "__main__":
    folder, records = Path(sys.argv[1]), [*GOOD, AWKWARD]
    corpus = Corpus(CORPUS.documents + AWKWARD_DOCUMENTS)
    for to in Format:
        export_records(records, folder / to, to=to, documents=corpus, overwrite=True)
    store(records, folder / "questions.jsonl")
