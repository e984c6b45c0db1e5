"""Reading labelled multi-hop questions in the shapes that people have them in."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from hopsmith.records import Example, HopsmithError


def read_examples(path: str | Path) -> list[Example]:
    """Read HotpotQA or 2WikiMultiHopQA as official JSON, JSON Lines or Hugging Face rows.

    Hopsmith's own records are read too. Blank sentences keep their index, and a supporting fact
    that points at no sentence is kept as it is.
    """
    examples = []
    for number, row in enumerate(read_rows(path), 1):
        try:
            examples.append(_example(row))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            cause = f"has no field {error}" if isinstance(error, KeyError) else "is malformed"
            raise HopsmithError(
                f"{path}: record {number} {cause}. Expected HotpotQA's shape."
            ) from error
    return examples


def read_rows(path: str | Path) -> Iterator[Any]:
    """The items of a JSON array, or the lines of a JSON Lines file."""
    try:
        data = Path(path).read_bytes()
        text = data.decode(json.detect_encoding(data))
    except OSError as error:
        raise HopsmithError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise HopsmithError(f"{path} is not Unicode text. Save it as UTF-8.") from error
    is_array = text.lstrip().startswith("[")
    for before, part in enumerate([text] if is_array else text.split("\n")):
        try:
            if part.strip():
                yield from json.loads(part) if is_array else [json.loads(part)]
        except json.JSONDecodeError as error:
            line = before + error.lineno
            raise HopsmithError(f"{path}, line {line}: not valid JSON ({error.msg}).") from error


def _example(row: dict[str, Any]) -> Example:
    facts = _pairs(row.get("supporting_facts", []), "sent_id")
    context = _pairs(row["context"], "sentences")
    if not all(isinstance(sentences, list) for _, sentences in context):
        raise TypeError("a paragraph must be a list of sentences")
    return Example(
        id=str(row["_id"] if "_id" in row else row["id"]),
        question=row["question"],
        answer=row.get("answer") or "",
        type=row.get("type") or "",
        supporting_facts=tuple((title, int(index)) for title, index in facts),
        context=tuple((title, tuple(sentences)) for title, sentences in context),
    )


def _pairs(value: Any, column: str) -> list[Any]:
    """Pairs of a title and something, from a list of them or from Hugging Face's parallel lists."""
    if isinstance(value, dict):
        return list(zip(value["title"], value[column], strict=True))
    return list(value)
