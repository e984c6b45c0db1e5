"""What a person sees. Text from documents is always shown as text, never read as markup."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING, Self

import typer
from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskID,
    TextColumn,
    TimeElapsedColumn,
)
from rich.text import Text

from hopsmith.export.passages import citation
from hopsmith.pipeline.tally import Tally
from hopsmith.records import Answer, HopsmithError, NoQuestionsError, Observer, Record, Skipped

if TYPE_CHECKING:
    from hopsmith.pipeline.evaluation import Evaluation

_MOST_SKIPPED = 20
messages = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Bars(Observer):
    """One progress bar for each stage, on stderr where that is a terminal."""

    def __init__(self) -> None:
        self._tasks: dict[str, TaskID] = {}
        self._progress = Progress(
            TextColumn("{task.description}"),
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.fields[note]}"),
            console=messages,
            transient=True,
            redirect_stdout=False,
            disable=not messages.is_terminal,
        )

    def __enter__(self) -> Self:
        self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._progress.stop()

    def advance(self, stage: str, done: int, total: int, note: str = "") -> None:
        """Move the bar of `stage`. It takes the place of the one before."""
        if stage not in self._tasks:
            for task in self._tasks.values():
                self._progress.update(task, visible=False)
            self._tasks[stage] = self._progress.add_task(stage, note="")
        self._progress.update(self._tasks[stage], completed=done, total=total, note=note)

    def printing(self, records: Iterable[Record], *, readable: bool) -> Iterator[Record]:
        """Pass `records` on, printing each to stdout with the bar out of its way."""
        for number, record in enumerate(records, 1):
            self._progress.stop()
            if readable:
                _show_question(number, record)
            else:
                typer.echo(record.to_json().encode())
            self._progress.start()
            yield record


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn an expected error into a message and an exit status."""
    try:
        yield
    except HopsmithError as error:
        messages.print(Text.assemble(("Error: ", "bold red"), str(error)))
        raise typer.Exit(1 if isinstance(error, NoQuestionsError) else 2) from None


def _show_question(number: int, record: Record) -> None:
    text = Text.assemble(
        (f"{number}. {record.question}\n", "bold"), "   ", (record.answer, "green")
    )
    text.append(f"  ({record.reasoning})\n", "dim")
    for hop in record.hops:
        text.append(f"   - {hop.question} {hop.answer}\n", "dim")
    Console(soft_wrap=True).print(text)


def show_answer(answer: Answer) -> None:
    """Print an answer and its supporting sentences."""
    if answer.answer is None:
        typer.echo("The documents do not say.")
        return
    text = Text.assemble((answer.answer, "bold green"), f"  (confidence {answer.confidence:.0%})")
    for item in answer.evidence:
        text.append(f"\n- {item.text} ").append(f"[{citation(item)}]", "dim")
    Console(soft_wrap=True).print(text)


def show_evaluation(result: Evaluation, *, as_json: bool) -> None:
    """Print each score with its interval and its signature."""
    if as_json:
        typer.echo(json.dumps(asdict(result)))
        return
    for name, score in result.scores.items():
        line = f"{name:<11}{score.value:6.2f}  ({score.low:.2f} to {score.high:.2f})"
        typer.echo(f"{line}  {result.signatures.get(name, '')}".rstrip())
    messages.print(f"{result.questions} questions, of which {result.missing} have no prediction.")


def show_skipped(skipped: Sequence[Skipped]) -> None:
    """Name the files that were not read, and why."""
    for item in skipped[:_MOST_SKIPPED]:
        messages.print(f"Skipped {item.source}: {item.reason}")
    if len(skipped) > _MOST_SKIPPED:
        messages.print(f"Skipped {len(skipped) - _MOST_SKIPPED} more files.")


def show_tally(tally: Tally, wanted: int) -> None:
    """Print the counts of a run, and why it fell short if it did."""
    show_skipped(tally.skipped)
    groups = {
        "Stages": tally.stages(),
        "Verified": tally.verified,
        "Rejected": dict(tally.rejected.most_common()),
    }
    for heading, counts in groups.items():
        if counts and tally.documents:
            listed = ", ".join(f"{name} {count}" for name, count in counts.items())
            messages.print(Text.assemble((f"{heading}: ", "bold"), listed))
    if 0 < tally.verified.total() < wanted and tally.tried == tally.chains:
        messages.print(
            f"Only {tally.verified.total()} of the {wanted} questions asked for: every other chain "
            "was rejected, as counted above. More documents on the same subjects give more."
        )
