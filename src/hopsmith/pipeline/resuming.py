"""The two networks, with their work cached, so that a run that was cut short soon catches up.

A resumed run starts again from its first chain. Whole batches are cached, and not their items, as
a network's last digits can depend on the batch: the run sees just what an unbroken one would.
"""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import astuple
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import Any

from hopsmith.generator.model import StepWriter
from hopsmith.generator.prompts import Brief, Phrase, Task
from hopsmith.reader.decoding import Query, Reading
from hopsmith.reader.model import Reader
from hopsmith.runtime.batching import best_device
from hopsmith.runtime.cache import Cache
from hopsmith.runtime.workers import Workers

_PACKAGE = Path(__file__).parent.parent
_ENGINES = "torch", "transformers", "ctranslate2"


class Networks:
    """The generator and the reader in these folders, or the shipped ones. `ray` is a cluster."""

    def __init__(
        self, generator: str | Path | None, reader: str | Path | None, ray: str | None = None
    ) -> None:
        self._workers = Workers(_Models, generator, reader, ray=ray)
        engine = repr((*map(version, _ENGINES), best_device())).encode()
        code = (file.read_bytes() for file in sorted(_PACKAGE.rglob("*.py")))
        self._cache = Cache(*self._workers.local.fingerprints, engine, *code)

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        """One phrase for each request, or None where the generator refuses."""
        return [row and Phrase(*row) for row in self._recall(_Models.write, requests)]

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        """One reading for each query."""
        return [Reading(*row) for row in self._recall(_Models.read, queries)]

    def _recall(self, job: Callable[..., Sequence[Any]], batch: Sequence[object]) -> Any:
        if not batch:
            return []
        key = repr(batch)
        if not (kept := self._cache.get([key])):
            size = math.ceil(len(batch) / self._workers.width)
            shares = [batch[start : start + size] for start in range(0, len(batch), size)]
            results = chain.from_iterable(self._workers.map(job, shares))
            kept = {key: json.dumps([result and astuple(result) for result in results]).encode()}
            self._cache.put(kept)
        return json.loads(kept[key])


class _Models:
    def __init__(self, generator: str | Path | None, reader: str | Path | None) -> None:
        self._writer, unfrozen = StepWriter.load(generator), Reader.load(reader)
        self.fingerprints = self._writer.fingerprint(), unfrozen.fingerprint()
        self._reader = unfrozen.frozen()

    def write(self, requests: Sequence[tuple[Brief, Task]]) -> list[Phrase | None]:
        return self._writer.write(requests)

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        return self._reader.read(queries)
