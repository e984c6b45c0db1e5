"""What the generator learns from: one step, and how to word it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import read_rows
from hopsmith.generator.prompts import KNOWN, Brief, Task
from hopsmith.records import HopsmithError

_FIELDS = {"question": Task.ASK, "description": Task.DESCRIBE}


@dataclass(frozen=True, slots=True)
class Lesson:
    """`phrase` is None where the right thing is to refuse."""

    brief: Brief
    task: Task
    phrase: str | None


def read_lessons(path: Path) -> list[Lesson]:
    """Read a file of labelled steps. docs/training.md gives the format."""
    lessons: list[Lesson] = []
    for number, row in enumerate(read_rows(path), 1):
        try:
            lessons += _lessons(row)
        except (KeyError, TypeError, ValueError) as error:
            cause = f"has no field {error}" if isinstance(error, KeyError) else f"is wrong: {error}"
            raise HopsmithError(f"{path}: step {number} {cause}.") from error
    return lessons


def _lessons(row: dict[str, Any]) -> Iterator[Lesson]:
    sentence = row["sentence"]
    known, target = _span(row["known"], sentence), _span(row["target"], sentence)
    name = row.get("target_name", "")
    brief = Brief(
        sentence, known, row["known_type"], row["relation"], target, row["target_type"], name
    )
    for field, task in _FIELDS.items():
        if row.get(field) is not None and row[field].count(KNOWN) != 1:
            raise ValueError(f"its {field} must hold {KNOWN} once")
        if field in row:
            yield Lesson(brief, task, row[field])


def _span(offsets: list[int], sentence: str) -> tuple[int, int]:
    start, end = offsets
    if not 0 <= start < end <= len(sentence):
        raise ValueError(f"{offsets} is not a span of its sentence")
    return start, end
