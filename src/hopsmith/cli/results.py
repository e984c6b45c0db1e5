"""Results go to the file that ``-o`` names, or to stdout."""

from pathlib import Path

import typer

from hopsmith.runtime.saving import check_free, save


def check_output(output: Path | None, overwrite: bool, *inputs: Path) -> None:
    """Refuse an output that would be lost or would replace other work, before any is done."""
    if output:
        check_free(output, overwrite=overwrite, inputs=inputs)


def write_output(text: str, output: Path | None) -> None:
    """Write the whole of `text`."""
    if output:
        save({output: text})
    else:
        typer.echo(text, nl=False)
