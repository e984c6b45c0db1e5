"""Score a generator on labelled steps that it was not trained on.

Usage: python score.py STEPS [GENERATOR]
"""

import sys
from collections import Counter
from pathlib import Path

from hopsmith.generator.model import StepWriter
from hopsmith.training.lessons import read_lessons


def main(steps: Path, generator: Path | None = None) -> None:
    """Print how the model's refusals and wordings agree with the labels."""
    lessons = read_lessons(steps)
    phrases = StepWriter.load(generator).write([(x.brief, x.task) for x in lessons])
    counts: Counter[str] = Counter()
    for lesson, phrase in zip(lessons, phrases, strict=True):
        label, model = ("words" if side else "refuses" for side in (lesson.phrase, phrase))
        counts[f"label {label}, model {model}"] += 1
        counts["same words as the label"] += bool(phrase and phrase.text == lesson.phrase)
    print(
        len(lessons), "lessons", *(f"{n}\t{name}" for name, n in sorted(counts.items())), sep="\n"
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:3]))
