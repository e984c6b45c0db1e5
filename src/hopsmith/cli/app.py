"""The ``hopsmith`` command. Each subcommand imports what it needs, so that ``--help`` is quick."""

import os
from collections import deque
from pathlib import Path
from typing import Annotated

import typer

import hopsmith
from hopsmith.cli import sharing
from hopsmith.cli.display import Bars, messages, plain_errors, show_tally
from hopsmith.runtime.saving import check_writable

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
train = typer.Typer(no_args_is_help=True, help="Train a model into a folder.")
app.add_typer(train, name="train")

Pipeline = Annotated[
    str | None, typer.Option(help="A spaCy pipeline's name or folder, in place of the shipped one.")
]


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
    """Turn documents into checked multi-hop questions."""
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


@app.command()
def generate(
    paths: Annotated[list[Path], typer.Argument(help="Documents, or folders of them.")],
    n: Annotated[int, typer.Option("-n", min=1, help="How many questions to make.")] = 30,
    seed: Annotated[int, typer.Option(help="The same seed gives the same bytes.")] = 0,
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
    rejected: Annotated[
        Path | None, typer.Option(help="Also write the failed questions here, with the reasons.")
    ] = None,
    generator: Annotated[Path | None, typer.Option(help="A folder from `train generator`.")] = None,
    pipeline: Pipeline = None,
) -> None:
    """Make multi-hop questions from documents. Only those that pass every check are written."""
    progress = Bars()
    only = hopsmith.Only(reasoning=reasoning or (), hops=hops, across_documents=across_documents)
    with plain_errors():
        if rejected:
            check_writable(rejected)
            if output and rejected.resolve() == output.resolve():
                raise hopsmith.HopsmithError("-o and --rejected must be different files.")
        run = hopsmith.Generation(
            paths,
            n=n,
            seed=seed,
            only=only,
            generator=generator,
            pipeline=pipeline,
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


app.command()(sharing.export)
app.command()(sharing.report)


@train.command("generator")
def train_generator(
    output: Annotated[Path, typer.Option("-o", "--output", help="The model folder to make.")],
    examples: Annotated[
        list[Path] | None, typer.Argument(help="Gold questions in HotpotQA's shape.")
    ] = None,
    steps: Annotated[list[Path] | None, typer.Option(help="A file of labelled steps.")] = None,
    start_from: Annotated[
        str | None, typer.Option(help='A generator\'s folder, or "shipped", to train further.')
    ] = None,
    config: Annotated[Path | None, typer.Option(help="A TOML file of settings.")] = None,
    pipeline: Pipeline = None,
) -> None:
    """Train a question generator. The same command resumes a run that was cut short."""
    with plain_errors(), Bars() as observer:
        lessons = hopsmith.train_generator(
            output,
            examples=examples or (),
            steps=steps or (),
            settings=hopsmith.GeneratorSettings.read(config) if config else None,
            start_from=start_from,
            pipeline=pipeline,
            observer=observer,
        )
    messages.print(f"Trained on {lessons} lessons. Use it with: generate --generator {output}")
