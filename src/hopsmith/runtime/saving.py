"""Saving finished files: whole or not at all, and never over other work in silence."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from uuid import uuid4

from hopsmith.records import HopsmithError


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be opened as a file, before any work is spent on its content."""
    if path.is_dir() or not path.parent.is_dir():
        cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise HopsmithError(f"Cannot write {path}: {cause}.")


def check_free(path: Path, *, overwrite: bool, inputs: Iterable[object] = ()) -> None:
    """Refuse a `path` that cannot be written, or that is one of the files among `inputs`."""
    try:
        if not path.exists():
            return
    except OSError as error:
        raise HopsmithError(f"Cannot write {path}: {error.strerror}.") from error
    if not path.is_file():
        raise HopsmithError(f"Cannot write {path}: it is not a file. Give a file name.")
    given = (one for own in inputs for one in (own if isinstance(own, list | tuple) else [own]))
    if any(isinstance(i, str | PathLike) and Path(i).resolve() == path.resolve() for i in given):
        raise HopsmithError(f"{path} is the input. Choose another name for the output.")
    if not overwrite:
        raise HopsmithError(f"{path} already exists. Choose a new name, or --overwrite it.")


def save(files: Mapping[Path, str | bytes]) -> None:
    """Write every file beside its place, and move them in only once all are written."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = target.with_name(f".hopsmith-{uuid4().hex}")
            drafts[target].write_bytes(content.encode() if isinstance(content, str) else content)
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise HopsmithError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
