"""Work that is kept between runs, which processes can share: an SQLite file, and engines."""

import hashlib
import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from platformdirs import user_cache_path

from hopsmith.records import HopsmithError

_FILE = "work-1.sqlite"  # the number is the format's version
_LOCK = ".lock"
_MOST_ENGINES = 3  # each takes about a gigabyte


class Cache:
    """The results of one piece of work, by the content of their inputs.

    `identity` is everything else that decides a result, such as a model's weights. A cache that
    cannot be read or written behaves as an empty one, so it only ever costs time.
    """

    def __init__(self, *identity: bytes) -> None:
        self._identity = b"".join(hashlib.sha256(part).digest() for part in identity)
        self._folder = Path(os.environ.get("HOPSMITH_CACHE") or user_cache_path("hopsmith"))

    def get(self, keys: Sequence[str]) -> dict[str, bytes]:
        """The results that are kept for any of `keys`."""
        found = {}
        with suppress(OSError, sqlite3.Error), self._transaction() as database:
            for key in keys:
                query = database.execute("SELECT result FROM work WHERE key = ?", [self._hash(key)])
                if row := query.fetchone():
                    found[key] = row[0]
        return found

    def put(self, results: Mapping[str, bytes]) -> None:
        """Keep all of `results`, or none."""
        rows = [(self._hash(key), result) for key, result in results.items()]
        with suppress(OSError, sqlite3.Error), self._transaction() as database:
            database.executemany("INSERT OR IGNORE INTO work VALUES (?, ?)", rows)

    def built[Loaded](
        self, build: Callable[[Path], None], load: Callable[[Path], Loaded]
    ) -> Loaded:
        """`load` the folder that `build` fills. Only the few that were used last are kept."""
        kept = self._folder / "engines" / self._hash("").hex()
        with ExitStack() as stack:
            parent = None  # where the cache cannot be written, a temporary folder serves
            with suppress(OSError):
                kept.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(kept.parent / _LOCK))
                parent = kept.parent
                os.utime(kept)
            with suppress(OSError, RuntimeError):
                return load(kept)
            if parent:
                newest = sorted(parent.glob("[!.]*"), key=lambda folder: -folder.stat().st_mtime)
                for folder in (kept, *newest[_MOST_ENGINES - 1 :]):
                    shutil.rmtree(folder, ignore_errors=True)
            draft = Path(stack.enter_context(TemporaryDirectory(dir=parent)), "draft")
            try:
                build(draft)
            except OSError as error:
                raise HopsmithError(f"Cannot write {draft}: {error.strerror}.") from error
            return load(draft.rename(kept) if parent else draft)

    def _hash(self, key: str) -> bytes:
        return hashlib.sha256(self._identity + key.encode()).digest()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        path = self._folder / _FILE
        self._folder.mkdir(parents=True, exist_ok=True)
        if not path.exists():  # opening it beside SQLite would drop this process's locks on it
            path.touch(mode=0o600)  # it holds the text of the user's documents
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS work (key BLOB PRIMARY KEY, result BLOB)")
            yield database
