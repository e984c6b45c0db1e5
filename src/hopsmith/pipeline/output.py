"""Writing records to a file without losing any work."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from hopsmith.records import HopsmithError, Record
from hopsmith.runtime.saving import check_writable


def write_records(records: Iterable[Record], path: str | Path, *, overwrite: bool = False) -> None:
    """Write each record as it comes, as JSON Lines. No records, no file.

    A file that holds the start of these very records, as one from a run that was cut short does, is
    completed. A file that holds anything else is left as it is, unless `overwrite` is set.
    """
    path = Path(path)
    check_writable(path)
    lines = (f"{record.to_json()}\n".encode() for record in records)
    if (first := next(lines, None)) is None:
        return
    try:
        kept = path.read_bytes() if path.is_file() and not overwrite else b""
        position = 0
        with path.open("ab" if kept else "wb") as file:
            for line in chain([first], lines):
                stored = kept[position : position + len(line)]
                if not line.startswith(stored):
                    break
                file.write(line[len(stored) :])
                file.flush()
                position += len(line)
    except OSError as error:
        raise HopsmithError(f"Cannot write {path}: {error.strerror}.") from error
    if position < len(kept):
        raise HopsmithError(
            f"{path} already holds other work, or more of it. Choose a new name, or --overwrite it."
        )
