"""The ``hopsmith`` command. Each subcommand imports what it needs, so that ``--help`` is quick."""

import atexit
import gc
import os
import sys
from collections import deque
from pathlib import Path
from types import ModuleType
from typing import Annotated, cast

import typer

import hopsmith
from hopsmith.cli import asking, reading, sharing, training
from hopsmith.cli.display import Bars, plain_errors, show_tally
from hopsmith.cli.options import Generator, Output, Overwrite, Paths, Pipeline, Ray, Reader, Seed
from hopsmith.cli.results import check_output, write_output
from hopsmith.export.testsets import json_lines
from hopsmith.runtime.saving import check_free, check_writable

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
predict = typer.Typer(no_args_is_help=True, help="Run a model over a data set.")
evaluate = typer.Typer(no_args_is_help=True, help="Score predictions against a data set.")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"hopsmith {hopsmith.__version__}")
        raise typer.Exit


@app.callback()
def main(
    _version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version)
    ] = False,
) -> None:
    """Turn documents into checked multi-hop questions, and answer such questions."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    gc.set_threshold(100_000)  # the libraries and the parses make millions of lasting objects
    # Keep out PyTorch's optional compiler, which would report the frozen objects as leaks.
    if not sys.modules.setdefault("triton", cast("ModuleType", None)):
        atexit.register(gc.freeze)


@app.command()
def generate(
    paths: Paths,
    n: Annotated[int, typer.Option("-n", min=1, help="How many questions to make.")] = 30,
    seed: Seed = 0,
    output: Annotated[
        Path | None, typer.Option("-o", "--output", help="A JSON Lines file, in place of stdout.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace an output file that holds other work.")
    ] = False,
    show: Annotated[
        bool, typer.Option("--show", help="Print the questions for reading, and not as JSON.")
    ] = False,
    reasoning: Annotated[
        list[hopsmith.Reasoning] | None, typer.Option(help="Only this kind; repeat it for more.")
    ] = None,
    hops: Annotated[int | None, typer.Option(min=2, max=3, help="Only this many hops.")] = None,
    across_documents: Annotated[
        bool, typer.Option("--across-documents", help="Only where each hop has its own document.")
    ] = False,
    style: Annotated[
        Path | None, typer.Option(help="A file of example questions, whose phrasing to follow.")
    ] = None,
    rejected: Annotated[
        Path | None, typer.Option(help="Also write the failed questions here, with the reasons.")
    ] = None,
    generator: Generator = None,
    reader: Reader = None,
    pipeline: Pipeline = None,
    ray: Ray = None,
) -> None:
    """Make multi-hop questions from documents. Only those that pass every check are written."""
    progress = Bars()
    only = hopsmith.Only(reasoning=reasoning or (), hops=hops, across_documents=across_documents)
    with plain_errors():
        for file in (output, rejected):
            if file and file.is_file():
                check_free(file, overwrite=True, inputs=[*paths, style])
        if rejected:
            check_writable(rejected)
            if output and rejected.resolve() == output.resolve():
                raise hopsmith.HopsmithError("-o and --rejected must be different files.")
        run = hopsmith.Generation(
            paths,
            n=n,
            seed=seed,
            only=only,
            style=style,
            generator=generator,
            reader=reader,
            pipeline=pipeline,
            ray=ray,
            observer=progress,
        )
        try:
            with progress:
                records = progress.printing(run, readable=show) if show or not output else iter(run)
                if output:
                    hopsmith.write_records(records, output, overwrite=overwrite)
                else:
                    deque(records, maxlen=0)
        finally:
            show_tally(run.tally, n)
            if rejected:
                hopsmith.write_records(run.rejected, rejected, overwrite=overwrite)


@app.command()
def augment(
    paths: Annotated[list[Path], typer.Argument(help="Labelled questions, documents, or both.")],
    n: Annotated[int, typer.Option("-n", min=1, help="How many questions to add.")] = 100,
    seed: Seed = 0,
    output: Output = None,
    overwrite: Overwrite = False,
    generator: Generator = None,
    reader: Reader = None,
    pipeline: Pipeline = None,
) -> None:
    """Make a reader's training data: your labelled questions, and new ones with distractors."""
    with plain_errors():
        check_output(output, overwrite, *paths)
        bars, models = Bars(), {"generator": generator, "reader": reader, "pipeline": pipeline}
        run = hopsmith.Augmentation(paths, n=n, seed=seed, observer=bars, **models)
        try:
            with bars:
                rows = list(run)
            write_output(json_lines(rows), output)
        finally:
            show_tally(run.generation.tally, n)


app.command()(reading.answer)
app.command()(reading.verify)
app.command()(asking.patterns)
app.command()(sharing.export)
app.command()(sharing.report)
predict.command("answers")(reading.predict_answers)
predict.command("questions")(asking.predict_questions)
evaluate.command("answers")(reading.evaluate_answers)
evaluate.command("questions")(asking.evaluate_questions)
app.add_typer(predict, name="predict")
app.add_typer(evaluate, name="evaluate")
app.add_typer(training.app, name="train")
