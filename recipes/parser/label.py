"""Label text with ``en_core_web_trf``, to train and score the shipped spaCy pipeline.

Usage: python label.py DATA CORPORA OUT
"""

import json
import random
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from markdown_it import MarkdownIt
from spacy.tokens import DocBin

SHARD = 1000


def paragraphs(files: Iterable[Path]) -> Iterator[str]:
    """The prose paragraphs of text and Markdown files."""
    for file in files:
        for block in MarkdownIt().parse(file.read_text(encoding="utf-8")):
            text = "".join(
                " " if part.type == "softbreak" else part.content
                for part in block.children or ()
                if part.type in ("text", "softbreak", "code_inline")
            )
            if len(text.split()) >= 8 and text.rstrip()[-1] in '.?!"”' and "{%" not in text:
                yield text


def wikipedia(file: Path) -> dict[str, str]:
    """The paragraphs of a HotpotQA file, by title."""
    with file.open(encoding="utf-8") as lines:
        return {
            title: "".join(sentences)
            for line in lines
            for title, sentences in json.loads(line)["context"]
        }


def take(texts: Iterable[str], words: int) -> Iterator[str]:
    """A seeded sample of about `words` words."""
    pool = sorted({" ".join(text.split()) for text in texts})
    random.Random(0).shuffle(pool)
    for text in pool:
        if words > 0 and len(text) < 2000:
            words -= len(text.split())
            yield text


def splits(data: Path, corpora: Path) -> dict[str, list[str]]:
    """The text of each output. No training paragraph shares a title with HotpotQA's dev set."""
    valid, test, train = (
        wikipedia(data / "hotpotqa" / f"{name}.jsonl") for name in ("valid", "test", "train_full")
    )
    news = sorted((corpora / "wikinews/docs").iterdir())
    handbook = [
        file
        for folder in ("18f", "tools")
        for file in (corpora / "tts-handbook/docs" / folder).rglob("*.md")
    ]
    squad = json.loads((data / "squad/train.json").read_text(encoding="utf-8"))["data"]
    questions = (data / "questions/hotpotqa.txt").read_text(encoding="utf-8").splitlines()
    return {
        "dev/wikipedia": [*take(valid.values(), 8_000)],
        "dev/news": [*take(paragraphs(news[::12]), 8_000)],
        "test/wikipedia": [*take(paragraphs(corpora.glob("wikipedia-judge/docs/*")), 25_000)],
        "test/news": [*take(paragraphs(corpora.glob("wikinews-judge/docs/*")), 25_000)],
        "train/news": [*take(paragraphs(f for f in news if f not in news[::12]), 150_000)],
        "train/handbook": [*take(paragraphs(handbook), 30_000)],
        "train/questions": [*take(questions, 40_000)],
        "train/squad": [*take((p["context"] for a in squad for p in a["paragraphs"]), 100_000)],
        "train/wikipedia": [
            *take((t for k, t in train.items() if k not in valid and k not in test), 347_400)
        ],
    }


def main(data: Path, corpora: Path, out: Path) -> None:
    """Write the labels in shards, skipping those that an earlier run finished."""
    teacher = spacy.load("en_core_web_trf")
    for name, texts in splits(data, corpora).items():
        for start in range(0, len(texts), SHARD):
            target = out / f"{name}-{start // SHARD:02}.spacy"
            if target.exists():
                continue
            shard = DocBin(attrs=["TAG", "POS", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"])
            for doc in teacher.pipe(sorted(texts[start : start + SHARD], key=len)):
                shard.add(doc)
            target.parent.mkdir(parents=True, exist_ok=True)
            shard.to_disk(target)
            print(target, file=sys.stderr)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
