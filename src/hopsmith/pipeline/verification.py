"""Anyone's questions in, the same records out, with their checks."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.datasets import read_labelled
from hopsmith.reader.answerer import Answerer
from hopsmith.records import Observer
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
            earlier = row.get("checks") if isinstance(row.get("checks"), dict) else {}
            review = {"accepted": earlier["accepted"]} if "accepted" in earlier else {}
            yield row | {"checks": checks.to_dict() | review}
        (observer or Observer()).advance("Checking", start + len(verdicts), len(examples))
