"""Where a model runs: in this process, or in the workers of a Ray cluster."""

import logging
import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any
from uuid import uuid4

from hopsmith.records import HopsmithError

_joined: set[str] = set()  # the address that this process connected to


class Workers[Model]:
    """Runs jobs on the model that `load` makes of `folders`. Each process loads it once.

    `ray` is the address of a running cluster, or "auto" for this machine's. A model's folder must
    have the same path on each of its hosts. Ray runs a unit again if its worker dies.
    """

    def __init__(
        self, load: Callable[..., Model], *folders: str | Path | None, ray: str | None = None
    ) -> None:
        self._load, self._folders = load, folders
        self._run = uuid4().hex  # a worker may outlive a run, and a folder may change
        self._ray = _connect(ray) if ray else None

    @cached_property
    def local(self) -> Model:
        """This process's copy of the model."""
        return self._load(*self._folders)

    @property
    def width(self) -> int:
        """How many units can run at once."""
        return max(int(self._ray.cluster_resources().get("CPU", 1)), 1) if self._ray else 1

    def map[Unit, Result](
        self, job: Callable[[Model, Unit], Result], units: Sequence[Unit]
    ) -> Iterator[Result]:
        """The result of each unit, in order."""
        if not self._ray:
            yield from (job(self.local, unit) for unit in units)
            return
        folders = tuple(Path(f).resolve() if f and Path(f).exists() else f for f in self._folders)
        task = self._ray.remote(_work)
        try:
            tasks = [task.remote(self._run, self._load, folders, job, unit) for unit in units]
            yield from map(self._ray.get, tasks)
        except self._ray.exceptions.RayError as error:
            if isinstance(cause := getattr(error, "cause", None), HopsmithError):
                raise cause from None
            raise HopsmithError(f"The Ray cluster failed: {error}") from error


def _connect(address: str) -> Any:
    try:
        import ray
    except ImportError as error:
        raise HopsmithError("Ray is not installed. Install Hopsmith's `ray` extra.") from error
    address = os.environ.get("RAY_ADDRESS", address) if address == "auto" else address
    if address == "local":  # Ray would start a cluster, which anyone on the network could use
        raise HopsmithError("Give the address of a running Ray cluster, or auto.")
    if not ray.is_initialized():
        try:
            ray.init(address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError) as error:
            raise HopsmithError(f"Cannot reach the Ray cluster at {address}: {error}") from error
        _joined.clear()
        _joined.add(address)
    elif address not in {*_joined, "auto"}:
        raise HopsmithError("This process has already joined a Ray cluster. Give auto to use it.")
    return ray


def _work(
    run: str, load: Callable[..., Any], folders: Hashable, job: Callable[..., Any], unit: Any
) -> Any:
    return job(_loaded(run, load, folders), unit)


@lru_cache(maxsize=1)
def _loaded(_run: str, load: Callable[..., Any], folders: Any) -> Any:
    return load(*folders)
