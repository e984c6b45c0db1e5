"""``patterns``, ``predict questions`` and ``evaluate questions``."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import hopsmith
from hopsmith.cli.display import Bars, messages, plain_errors, show_evaluation
from hopsmith.cli.options import AsJson, Data, Output, Overwrite, Pipeline, Ray, Seed
from hopsmith.cli.results import check_output, write_output
from hopsmith.questioner.design import Draw


def patterns(
    questions: Annotated[list[str] | None, typer.Argument(help="Questions to segment.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--patterns", help="A folder from `train patterns`.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, max=100, help="How many templates to show.")] = 15,
    as_json: AsJson = False,
    pipeline: Pipeline = None,
) -> None:
    """Show how questions split into segments or, with none, the templates and states learnt."""
    with plain_errors():
        if questions:
            found = hopsmith.segment_questions(questions, patterns=folder, pipeline=pipeline)
            result = {"segments": [list(map(asdict, own)) for own in found]}
            lines = [" ".join(f"[{part.state}: {part.text}]" for part in own) for own in found]
        else:
            survey = hopsmith.survey_patterns(folder)
            result, lines = asdict(survey), ["Templates (count, states, commonest phrases)"]
            for states, count in survey.templates[:top]:
                lines.append(f"{count:5}  {' '.join(map(str, states)):18} {survey.spell(states)}")
            lines.append("\nStates (typical phrases)")
            for state, own in enumerate(survey.phrases):
                lines.append(f"{state:5}  {' | '.join(text for text, _ in own[:5]) or '(unused)'}")
    typer.echo(json.dumps(result) if as_json else "\n".join(lines))


def predict_questions(
    data: Data,
    output: Output = None,
    overwrite: Overwrite = False,
    questioner: Annotated[
        Path | None, typer.Option(help="A folder from `train questioner`.")
    ] = None,
    pattern: Annotated[Draw | None, typer.Option(help="Where each pattern comes from.")] = None,
    seed: Seed = 0,
    pipeline: Pipeline = None,
    ray: Ray = None,
) -> None:
    """Write a question for each record's answer and supporting facts. They are not checked."""
    with plain_errors(), Bars() as bars:
        check_output(output, overwrite, data)
        found = hopsmith.predict_questions(
            data,
            questioner=questioner,
            pattern=pattern,
            seed=seed,
            pipeline=pipeline,
            ray=ray,
            observer=bars,
        )
        write_output(f"{json.dumps(found)}\n", output)


def evaluate_questions(
    data: Data,
    predictions: Annotated[Path, typer.Argument(help="A file from `predict questions`.")],
    against: Annotated[
        Path | None, typer.Option(help="Other predictions: show the gain over them.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score questions by BLEU-4, METEOR, ROUGE-L, Q-BLEU and diversity, with 95% intervals."""
    with plain_errors():
        result = hopsmith.evaluate_questions(data, predictions, against=against)
    show_evaluation(result, as_json=as_json)
    if "meteor" not in result.scores:
        messages.print("METEOR is left out: it needs a working Java.")
