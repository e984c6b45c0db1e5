"""``train`` and its subcommands. The same command resumes a run that was cut short."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import hopsmith
from hopsmith.cli.display import Bars, messages, plain_errors
from hopsmith.cli.options import Pipeline, Selector
from hopsmith.training.settings import QUESTIONER_PRESETS, READER_PRESETS

app = typer.Typer(no_args_is_help=True, help="Train a model into a folder.")

Output = Annotated[Path, typer.Option("-o", "--output", help="The model folder to make.")]
Examples = Annotated[list[Path], typer.Argument(help="Labelled questions with their paragraphs.")]
StartFrom = Annotated[
    str | None, typer.Option(help='A model\'s folder, or "shipped", to train further.')
]
Config = Annotated[Path | None, typer.Option(help="A TOML file of settings.")]
_PRESET = "Ours, or the paper's network."


@app.command()
def generator(
    output: Output,
    examples: Annotated[
        list[Path] | None, typer.Argument(help="Gold questions in HotpotQA's shape.")
    ] = None,
    steps: Annotated[list[Path] | None, typer.Option(help="A file of labelled steps.")] = None,
    start_from: StartFrom = None,
    config: Config = None,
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


@app.command()
def patterns(
    questions: Annotated[list[Path], typer.Argument(help="Files of questions, with no answers.")],
    output: Output,
    config: Config = None,
    pipeline: Pipeline = None,
) -> None:
    """Learn how questions are phrased. The same command resumes a run that was cut short."""
    with plain_errors(), Bars() as observer:
        count = hopsmith.train_patterns(
            output,
            questions=questions,
            settings=hopsmith.PatternSettings.read(config) if config else None,
            pipeline=pipeline,
            observer=observer,
        )
    messages.print(f"Trained on {count} questions. See it with: patterns --patterns {output}")


@app.command()
def questioner(
    examples: Examples,
    output: Output,
    preset: Annotated[
        Literal["default", "paper", "paper-reinforced", "baseline"], typer.Option(help=_PRESET)
    ] = "default",
    start_from: StartFrom = None,
    config: Config = None,
    pipeline: Pipeline = None,
) -> None:
    """Train the model of `predict questions`. The same command resumes a run that was cut short."""
    with plain_errors(), Bars() as observer:
        settings = QUESTIONER_PRESETS[preset]
        lessons = hopsmith.train_questioner(
            output,
            examples=examples,
            settings=settings.read(config, settings) if config else settings,
            start_from=start_from,
            pipeline=pipeline,
            observer=observer,
        )
    messages.print(f"Trained on {lessons} lessons. Use it: predict questions --questioner {output}")


@app.command()
def reader(
    examples: Examples,
    output: Output,
    preset: Annotated[
        Literal["default", "paper", "paper-squad"], typer.Option(help=_PRESET)
    ] = "default",
    start_from: StartFrom = None,
    config: Config = None,
) -> None:
    """Train a reader. The same command resumes a run that was cut short."""
    with plain_errors(), Bars() as observer:
        settings = READER_PRESETS[preset]
        lessons = hopsmith.train_reader(
            output,
            examples=examples,
            settings=settings.read(config, settings) if config else settings,
            start_from=start_from,
            observer=observer,
        )
    messages.print(f"Trained on {lessons} lessons. Use it with: answer --reader {output}")


@app.command()
def calibration(
    folder: Annotated[Path, typer.Argument(help="A folder from `train reader`, to update.")],
    data: Annotated[Path, typer.Argument(help="Labelled questions that it was not trained on.")],
    selector: Selector = None,
) -> None:
    """Fit a reader's confidence, and its bar for abstaining."""
    with plain_errors(), Bars() as observer:
        fitted = hopsmith.calibrate_reader(folder, data, selector=selector, observer=observer)
    messages.print(f"Stored in {folder}: {fitted}")


@app.command()
def selector(
    examples: Examples, output: Output, start_from: StartFrom = None, config: Config = None
) -> None:
    """Train a paragraph selector. The same command resumes a run that was cut short."""
    with plain_errors(), Bars() as observer:
        lessons = hopsmith.train_selector(
            output,
            examples=examples,
            settings=hopsmith.SelectorSettings.read(config) if config else None,
            start_from=start_from,
            observer=observer,
        )
    messages.print(f"Trained on {lessons} questions. Use it with: answer --selector {output}")
