"""Finding the files under the paths that a user gives."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from hopsmith.records import HopsmithError, Skipped

_LONGEST_SHOWN = 200


def find_files(roots: Iterable[Path]) -> tuple[list[Path], list[Skipped]]:
    """Each file once, in an order that is the same on every machine, and what cannot be entered.

    Raises:
        HopsmithError: if one of `roots` does not exist.
    """
    files: dict[str, Path] = {}
    skipped: list[Skipped] = []
    for root in roots:
        if not os.path.exists(root):  # noqa: PTH110 (Path.exists raises on a very long name)
            raise HopsmithError(_missing(str(root)))
        for file in sorted(_walk(root, skipped), key=Path.as_posix) if root.is_dir() else [root]:
            files.setdefault(os.path.realpath(file), file)
    return list(files.values()), skipped


def _walk(root: Path, skipped: list[Skipped]) -> Iterator[Path]:
    """The files at any depth, without the hidden ones. A linked folder is entered once."""
    entered, folders = {root.resolve()}, [root]
    while folders:
        folder = folders.pop()
        try:
            for path in sorted(p for p in folder.iterdir() if not p.name.startswith(".")):
                if path.is_file():
                    yield path
                elif not path.is_dir():
                    skipped.append(Skipped(path.as_posix(), "a broken link, or not a plain file"))
                elif path.resolve() not in entered:
                    entered.add(path.resolve())
                    folders.append(path)
        except OSError as error:
            skipped.append(Skipped(folder.as_posix(), error.strerror or str(error)))


def _missing(name: str) -> str:
    if len(name.split()) < 4:
        return f"{name[:_LONGEST_SHOWN]} does not exist."
    return (
        f"{name[:_LONGEST_SHOWN]} does not exist. "
        "If it is text and not a path, pass it as load_corpus(texts=[...])."
    )
