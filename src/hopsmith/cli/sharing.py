"""The commands that hand questions on: ``export`` to other tools, and ``report`` to people."""

from pathlib import Path
from typing import Annotated

import typer

from hopsmith.cli.display import messages, plain_errors, show_skipped
from hopsmith.cli.options import Overwrite
from hopsmith.export.formats import Format
from hopsmith.records import HopsmithError

Questions = Annotated[Path, typer.Argument(help="A JSON Lines file from `generate`.")]
Documents = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH...", help="The files or folders that the questions came from."),
]
# An option takes one value, so the rest of `--documents a b c` arrives as arguments.
MoreDocuments = Annotated[list[Path] | None, typer.Argument(hidden=True, metavar="PATH")]


def export(
    questions: Questions,
    to: Annotated[Format, typer.Option(metavar="FORMAT", help=f"One of {', '.join(Format)}.")],
    output: Annotated[
        Path, typer.Option("-o", "--output", help="The file to write. For beir, a folder.")
    ],
    more: MoreDocuments = None,
    documents: Documents = None,
    multiple_choice: Annotated[
        bool, typer.Option("--multiple-choice", help="Add wrong options, for gift and anki.")
    ] = False,
    seed: Annotated[int, typer.Option(help="Picks the wrong options and the distractors.")] = 0,
    pipeline: Annotated[
        str | None, typer.Option(help="A spaCy pipeline to find wrong options with.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Write questions in another tool's format. Rejected ones are left out."""
    from hopsmith.export.exporting import export_records

    with plain_errors():
        done = export_records(
            questions,
            output,
            to=to,
            documents=_all_documents(documents, more),
            multiple_choice=multiple_choice,
            seed=seed,
            pipeline=pipeline,
            overwrite=overwrite,
        )
    show_skipped(done.skipped)
    messages.print(f"Wrote {_questions(done.written)} to {output}.")
    notes = {
        "Written but not verified (edited, or beyond the checks)": done.unverified,
        "Left out as rejected": done.rejected,
        "Left as short answer, with no option that is safely wrong": (
            done.written - done.multiple_choice if multiple_choice else 0
        ),
    }
    for note, count in notes.items():
        if count:
            messages.print(f"{note}: {count}.")


def report(
    questions: Questions,
    output: Annotated[Path, typer.Option("-o", "--output", help="The HTML file to write.")],
    more: MoreDocuments = None,
    documents: Documents = None,
    rejected: Annotated[
        Path | None, typer.Option(help="A file from `generate --rejected`.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Make one HTML page on which to read, accept, reject and edit questions."""
    from hopsmith.export.report import write_report

    with plain_errors():
        count = write_report(
            questions,
            output,
            documents=_all_documents(documents, more),
            rejected=rejected or (),
            overwrite=overwrite,
        )
    messages.print(f"Wrote {_questions(count)} to {output}. Open it in a browser.")


def _all_documents(documents: list[Path] | None, more: list[Path] | None) -> list[Path] | None:
    if more and not documents:
        raise HopsmithError(
            f"Unexpected argument {more[0]}. Give one file of questions, and any documents after "
            "--documents."
        )
    return [*documents, *(more or ())] if documents else None


def _questions(count: int) -> str:
    return "1 question" if count == 1 else f"{count} questions"
