"""Reading back the records that Hopsmith wrote."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import read_rows
from hopsmith.records import Checks, Evidence, Hop, HopsmithError, Reasoning, Record

type Questions = str | PathLike[str] | Iterable[Record]

_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def read_records(path: str | PathLike[str]) -> list[Record]:
    """Read a file from `generate`, or one downloaded from the report. Unknown fields are dropped.

    Raises:
        HopsmithError: if the file is unreadable, or a record lacks a field or has a wrong one.
    """
    records: list[Record] = []
    try:
        for row in read_rows(Path(path)):
            records.append(_record(_typed(row, dict, "it")))
    except ValueError as error:
        raise HopsmithError(
            f"{path}, record {len(records) + 1}: {error}. "
            "Give a file that `hopsmith generate` wrote."
        ) from error
    except RecursionError as error:
        raise HopsmithError(f"{path} is nested too deeply to be a file of questions.") from error
    return records


def as_records(questions: Questions) -> list[Record]:
    """The records themselves, whether they come as a file or as objects."""
    return read_records(questions) if isinstance(questions, str | PathLike) else list(questions)


def _record(row: dict[str, Any]) -> Record:
    return Record(
        id=_field(row, "_id", str),
        question=_field(row, "question", str),
        answer=_field(row, "answer", str),
        type=_field(row, "type", str),
        supporting_facts=tuple(_pairs(row, "supporting_facts", int)),
        context=tuple(
            (title, tuple(_typed(sentence, str, "a sentence") for sentence in sentences))
            for title, sentences in _pairs(row, "context", list)
        ),
        reasoning=_reasoning(_field(row, "reasoning", str)),
        bridges=tuple(_items(row, "bridges", str)),
        hops=tuple(
            Hop(_field(hop, "question", str), _field(hop, "answer", str))
            for hop in _items(row, "hops", dict)
        ),
        evidence=tuple(map(_evidence, _items(row, "evidence", dict))),
        checks=_checks(_field(row, "checks", dict)),
        confidence=_confidence(row.get("confidence")),
    )


def _confidence(value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float):  # a browser writes 1.0 as 1
        raise ValueError("'confidence' must be a number")
    return float(value)


def _reasoning(name: str) -> Reasoning:
    if name not in set(Reasoning):
        raise ValueError(f"'reasoning' is {name!r}, and not one of {', '.join(Reasoning)}")
    return Reasoning(name)


def _evidence(item: dict[str, Any]) -> Evidence:
    page = item.get("page")  # a number, or a label such as "iv"
    return Evidence(
        source=_field(item, "source", str),
        text=_field(item, "text", str),
        start=_field(item, "start", int),
        end=_field(item, "end", int),
        page=_field(item, "page", str) if isinstance(page, str) else _optional(item, "page", int),
        chunk_id=_optional(item, "chunk_id", str),
    )


def _checks(checks: dict[str, Any]) -> Checks:
    if "verified" not in checks:
        raise ValueError("the field 'verified' is missing")
    names = (name for name in checks if name not in ("verified", "reason"))
    return Checks(
        verified=_optional(checks, "verified", bool),
        results={name: _field(checks, name, bool) for name in names},
        reason=_optional(checks, "reason", str),
    )


def _pairs[T](row: dict[str, Any], name: str, kind: type[T]) -> Iterable[tuple[str, T]]:
    for pair in _items(row, name, list):
        if len(pair) != 2:
            raise ValueError(f"each item of {name!r} must be a pair")
        yield _typed(pair[0], str, "a title"), _typed(pair[1], kind, f"a value in {name!r}")


def _items[T](row: dict[str, Any], name: str, kind: type[T]) -> list[T]:
    return [_typed(item, kind, f"each item of {name!r}") for item in _field(row, name, list)]


def _optional[T](row: dict[str, Any], name: str, kind: type[T]) -> T | None:
    return None if row.get(name) is None else _field(row, name, kind)


def _field[T](row: dict[str, Any], name: str, kind: type[T]) -> T:
    if name not in row:
        raise ValueError(f"the field {name!r} is missing")
    return _typed(row[name], kind, repr(name))


def _typed[T](value: object, kind: type[T], what: str) -> T:
    if type(value) is not kind:
        raise ValueError(f"{what} must be {_TYPE_NAMES[kind]}")
    if isinstance(value, str):
        value.encode()  # JSON can spell half of a surrogate pair, which no file can hold
    return value
