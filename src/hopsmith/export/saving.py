"""Saving finished files: whole or not at all, and never over other work in silence."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from uuid import uuid4

from hopsmith.records import HopsmithError


def check_free(path: Path, *, overwrite: bool, inputs: Iterable[object] = ()) -> None:
    """Refuse a `path` that cannot be written, or that is one of the files among `inputs`."""
    try:
        if not path.exists():
            return
    except OSError as error:
        raise HopsmithError(f"Cannot write {path}: {error.strerror}.") from error
    if not path.is_file():
        raise HopsmithError(f"Cannot write {path}: it is not a file. Give a file name.")
    if any(isinstance(i, str | PathLike) and Path(i).resolve() == path.resolve() for i in inputs):
        raise HopsmithError(f"{path} is the input. Choose another name for the output.")
    if not overwrite:
        raise HopsmithError(f"{path} already exists. Choose a new name, or --overwrite it.")


def save(files: Mapping[Path, str]) -> None:
    """Write every text beside its place, and move them in only once all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, text in files.items():
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".hopsmith-{uuid4().hex}")
            drafts[target].write_bytes(text.encode())
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise HopsmithError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
