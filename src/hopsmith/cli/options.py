"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Paths = Annotated[list[Path], typer.Argument(help="Documents, or folders of them.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
Pipeline = Annotated[
    str | None, typer.Option(help="A spaCy pipeline's name or folder, in place of the shipped one.")
]
Reader = Annotated[Path | None, typer.Option(help="A folder from `train reader`.")]
Selector = Annotated[Path | None, typer.Option(help="A folder from `train selector`.")]
