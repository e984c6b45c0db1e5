"""Anyone's questions in, the same records out, with their checks."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import read_labelled
from hopsmith.reader.answerer import Answerer
from hopsmith.records import Checks, Observer
from hopsmith.verify.audit import audit

_BATCH = 16  # questions


def verify_questions(
    data: str | PathLike[str],
    *,
    reader: str | Path | None = None,
    selector: str | Path | None = None,
    observer: Observer | None = None,
) -> Iterator[dict[str, Any]]:
    """Each record of the file `data`, with every field that it had, and with new `checks`.

    ``checks["verified"]`` is None where the checks cannot judge, as with an essay for an answer.
    The file may be in any shape that `read_examples` takes. The models are as in `answer`.
    """
    rows, examples = zip(*read_labelled(data), strict=True)
    answerer = Answerer.load(reader, selector)
    for start in range(0, len(examples), _BATCH):
        verdicts = audit(answerer, examples[start : start + _BATCH])
        for row, checks in zip(rows[start : start + _BATCH], verdicts, strict=True):
            yield _with_checks(row, checks)
        (observer or Observer()).advance("Checking", start + len(verdicts), len(examples))


def _with_checks(row: dict[str, Any], checks: Checks) -> dict[str, Any]:
    """An earlier rejection stands: it may rest on a person, or on passages that the row lacks."""
    if "checks" not in row:
        return row | {"checks": checks.to_dict()}
    earlier = row["checks"] if isinstance(row["checks"], dict) else {}
    if earlier.get("verified") is False:
        return row
    review = {mark: earlier[mark] for mark in ("accepted", "edited") if mark in earlier}
    first = row.get("earlier_checks", row["checks"])
    return row | {"checks": checks.to_dict() | review, "earlier_checks": first}
