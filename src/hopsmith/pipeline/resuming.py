"""The two networks, with their work cached, so that a run that was cut short soon catches up.

A resumed run starts again from its first chain. Whole batches are cached, and not their items, as
a network's last digits can depend on the batch: the run sees just what an unbroken one would.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import astuple
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hopsmith.generator.model import StepWriter
from hopsmith.generator.prompts import Brief, Phrase, Task
from hopsmith.reader.decoding import Query, Reading
from hopsmith.reader.model import Reader
from hopsmith.runtime.batching import best_device
from hopsmith.runtime.cache import Cache

_PACKAGE = Path(__file__).parent.parent


class Networks:
    """The generator and the reader in these folders, or the shipped ones."""

    def __init__(self, generator: str | Path | None, reader: str | Path | None) -> None:
        self._writer, self._reader = StepWriter.load(generator), Reader.load(reader)
        engine = repr((version("torch"), version("transformers"), best_device())).encode()
        code = (file.read_bytes() for file in sorted(_PACKAGE.rglob("*.py")))
        self._cache = Cache(self._writer.fingerprint(), self._reader.fingerprint(), engine, *code)
        self._writer, self._reader = self._writer.frozen(), self._reader.frozen()

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """One phrase for each request, or None where the generator refuses."""
        return [row and Phrase(*row) for row in self._recall(self._writer.write, requests)]

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        """One reading for each query."""
        return [Reading(*row) for row in self._recall(self._reader.read, queries)]

    def _recall(self, run: Callable[[Any], Sequence[Any]], batch: Sequence[object]) -> Any:
        if not batch:
            return []
        key = repr(batch)
        if not (kept := self._cache.get([key])):
            kept = {key: json.dumps([result and astuple(result) for result in run(batch)]).encode()}
            self._cache.put(kept)
        return json.loads(kept[key])
