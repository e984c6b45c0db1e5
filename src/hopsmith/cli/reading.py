"""The commands that read: ``answer``, ``verify``, ``predict answers`` and ``evaluate answers``."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

import hopsmith
from hopsmith.cli.display import (
    Bars,
    messages,
    plain_errors,
    show_answer,
    show_evaluation,
    show_skipped,
)
from hopsmith.cli.options import AsJson, Data, Output, Overwrite, Paths, Ray, Reader, Selector
from hopsmith.cli.results import check_output, write_output
from hopsmith.export.testsets import json_lines
from hopsmith.runtime.saving import check_free

_NO_CHECKS = ("verified", "accepted")
_VERDICTS = {True: "verified", False: "failed", None: "not judged"}


def answer(
    question: Annotated[str, typer.Argument(help="A question with a short answer.")],
    paths: Paths,
    as_json: AsJson = False,
    report: Annotated[
        Path | None, typer.Option(help="Also write an HTML page, with the attention heat map.")
    ] = None,
    overwrite: Overwrite = False,
    reader: Reader = None,
    selector: Selector = None,
) -> None:
    """Answer a question from documents, with the supporting sentences, or say that they do not."""
    with plain_errors():
        if report:
            check_free(report, overwrite=overwrite, inputs=paths)
        corpus = hopsmith.load_corpus(paths)
        show_skipped(corpus.skipped)
        answering = hopsmith.Answering(corpus, reader=reader, selector=selector)
        found = answering.answer(question)
        if as_json:
            typer.echo(json.dumps(found.to_dict(), ensure_ascii=False).encode())
        else:
            show_answer(found)
        if report:
            attention = answering.attention(question)
            hopsmith.write_answer_page(found, attention, report, overwrite=overwrite)


def verify(
    data: Annotated[
        Path, typer.Argument(help="Questions from Hopsmith, ragas, deepeval or others.")
    ],
    output: Output = None,
    overwrite: Overwrite = False,
    reader: Reader = None,
    selector: Selector = None,
) -> None:
    """Check anyone's questions. The same records come out, as JSON Lines, with `checks`."""
    with plain_errors(), Bars() as bars:
        check_output(output, overwrite, data)
        rows = list(
            hopsmith.verify_questions(data, reader=reader, selector=selector, observer=bars)
        )
        write_output(json_lines(rows), output)
    counts = Counter(row["checks"]["verified"] for row in rows)
    failed = Counter(name for row in rows for name, ok in row["checks"].items() if ok is False)
    messages.print(", ".join(f"{name} {counts[key]}" for key, name in _VERDICTS.items()))
    if reasons := [f"{name} {n}" for name, n in failed.most_common() if name not in _NO_CHECKS]:
        messages.print(f"Failed: {', '.join(reasons)}")


def predict_answers(
    data: Data,
    output: Output = None,
    overwrite: Overwrite = False,
    reader: Reader = None,
    selector: Selector = None,
    ray: Ray = None,
) -> None:
    """Write the official HotpotQA prediction file. Every question gets the best answer."""
    with plain_errors(), Bars() as bars:
        check_output(output, overwrite, data)
        found = hopsmith.predict_answers(
            data, reader=reader, selector=selector, ray=ray, observer=bars
        )
        write_output(f"{json.dumps(found)}\n", output)


def evaluate_answers(
    data: Data,
    predictions: Annotated[Path, typer.Argument(help="A file from `predict answers`.")],
    as_json: AsJson = False,
) -> None:
    """Score predictions as HotpotQA and SQuAD do, with 95% bootstrap intervals."""
    with plain_errors():
        result = hopsmith.evaluate_answers(data, predictions)
    show_evaluation(result, as_json=as_json)
