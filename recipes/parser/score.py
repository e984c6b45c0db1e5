"""Score spaCy pipelines against the teacher's labels, and time them side by side.

Usage: python score.py LABELS PIPELINE...
"""

import sys
import time
from pathlib import Path

import spacy
from spacy.training import Corpus

MEASURES = ("ents_f", "dep_las", "pos_acc", "lemma_acc")


def main(labels: Path, names: list[str]) -> None:
    """Print one row for each pipeline on each shard."""
    print("shard", "pipeline", *MEASURES, "words/s", sep="\t")
    for shard in sorted(labels.glob("*.spacy")):
        for name in names:
            nlp = spacy.load(name)
            examples = list(Corpus(shard)(nlp))
            scores = nlp.evaluate(examples)
            texts = [example.text for example in examples]
            began = time.perf_counter()
            words = sum(len(doc) for doc in nlp.pipe(texts))
            speed = words / (time.perf_counter() - began)
            figures = (f"{100 * scores[measure]:.1f}" for measure in MEASURES)
            print(shard.stem, name, *figures, round(speed), sep="\t")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
