"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[list[Path], typer.Argument(help="Documents, or folders of them.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Pipeline = Annotated[
    str | None, typer.Option(help="A spaCy pipeline's name or folder, in place of the shipped one.")
]
Generator = Annotated[Path | None, typer.Option(help="A folder from `train generator`.")]
Reader = Annotated[Path | None, typer.Option(help="A folder from `train reader`.")]
Selector = Annotated[Path | None, typer.Option(help="A folder from `train selector`.")]
Data = Annotated[
    Path, typer.Argument(help="Questions with their paragraphs, as HotpotQA has them.")
]
Output = Annotated[Path | None, typer.Option("-o", "--output", help="A file, in place of stdout.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Ray = Annotated[
    str | None, typer.Option(help="Run the networks on the Ray cluster at this address, or auto.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same bytes.")]
