"""Reading bare questions: a list of them, a table, or any data set."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.formats import decode
from hopsmith.corpus.prose import BULLET, normalise
from hopsmith.corpus.rows import csv_rows, json_rows
from hopsmith.records import HopsmithError

_FIELDS = ("question", "user_input", "input", "query")
_NAME_IT = f"name it {', '.join(_FIELDS[:-1])} or {_FIELDS[-1]}"


def read_questions(path: str | PathLike[str]) -> list[str]:
    """The questions of a JSON, JSON Lines or CSV file. Any other file has one on each line."""
    suffix = Path(path).suffix.lower()
    try:
        text = decode(Path(path).read_bytes())
        if suffix in (".json", ".jsonl", ".ndjson"):
            found = [question for row in json_rows(text) for question in _within(row)]
        elif suffix in (".csv", ".tsv"):
            rows = csv_rows(text, lambda header: sum(map(_is_field, header)))
            found = [question for row in rows for question in _within(row)]
        else:
            lines = map(str.strip, text.splitlines())
            found = [
                line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines
            ]
        questions = [q for q in (" ".join(normalise(q).split()) for q in found) if q]
    except OSError as error:
        raise HopsmithError(f"Cannot read {path}: {error.strerror}.") from error
    except HopsmithError as error:
        raise HopsmithError(f"{path}: {error}.") from error
    if not questions:
        raise HopsmithError(f"{path} has no field or column of questions; {_NAME_IT}.")
    return questions


def _is_field(name: str) -> bool:
    return name.strip().lower() in _FIELDS


def _within(row: Any) -> Iterator[str]:
    """A string itself, a row's question, or those of the rows that it holds, as SQuAD's do."""
    if isinstance(row, str):
        yield row
    elif isinstance(row, dict):
        fields = {name.strip().lower(): value for name, value in row.items()}
        if own := [fields[name] for name in _FIELDS if isinstance(fields.get(name), str)]:
            yield own[0]
            return
        for name, items in fields.items():
            for item in items if isinstance(items, list) else ():
                if isinstance(item, dict) or name == "questions":
                    yield from _within(item)
