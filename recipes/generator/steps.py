"""Put the sentences back into a file of labels, which holds none of the source text.

Usage: python steps.py LABELS DATA CORPORA > steps.jsonl
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from hopsmith import load_corpus, read_examples


def passages(data: Path, corpora: Path) -> Iterator[str]:
    """Every passage that a label may point at."""
    for example in read_examples(data / "hotpotqa/train_full.jsonl"):
        yield from ("".join(sentences) for _, sentences in example.context)
    squad = json.loads((data / "squad/train.json").read_text(encoding="utf-8"))["data"]
    yield from (paragraph["context"] for article in squad for paragraph in article["paragraphs"])
    folders = ("wikinews/docs", "tts-handbook/docs/18f", "tts-handbook/docs/tools")
    for document in load_corpus([corpora / folder for folder in folders]).documents:
        yield from (passage.text for passage in document.passages)


def main(labels: Path, data: Path, corpora: Path) -> None:
    """Print each label with its sentence, in the format of ``train generator --steps``."""
    texts = {hashlib.sha256(t.encode()).hexdigest()[:12]: t for t in passages(data, corpora)}
    with labels.open(encoding="utf-8") as lines:
        for label in map(json.loads, lines):
            sentence = texts[label.pop("passage")][slice(*label.pop("span"))]
            print(json.dumps({"sentence": sentence, **label}))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
