"""Model folders: a JSON file that says how to build a network, and the weights that it learnt."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from hopsmith.records import HopsmithError
from hopsmith.runtime import saving
from hopsmith.runtime.weights import SHIPPED

type Tensors = Mapping[str, torch.Tensor]
_WEIGHTS = "weights.safetensors"


@dataclass(frozen=True, slots=True)
class Folder:
    """The folders of one kind of model, at one version of their format."""

    kind: str
    version: int

    def files(self, config: Mapping[str, Any], weights: Tensors) -> dict[str, bytes]:
        """The content of each file, by name. Weights are kept in half precision."""
        text = json.dumps({"format": self.version, **config}, indent=2)
        halved = {name: tensor.detach().half().contiguous() for name, tensor in weights.items()}
        return {_WEIGHTS: save(halved), f"{self.kind}.json": f"{text}\n".encode()}

    def save(self, folder: Path, config: Mapping[str, Any], weights: Tensors) -> None:
        """Write both files. Neither appears until both are whole."""
        saving.save({folder / name: data for name, data in self.files(config, weights).items()})

    def load[Model](
        self, folder: str | Path | None, build: Callable[[dict[str, Any], Tensors], Model]
    ) -> Model:
        """What `build` makes of a folder's settings and weights. None is the shipped model."""
        path = SHIPPED / self.kind if folder in (None, "shipped") else Path(str(folder))
        try:
            config = json.loads((path / f"{self.kind}.json").read_text(encoding="utf-8-sig"))
            if config.pop("format") != self.version:
                raise HopsmithError(f"{path} was written by a newer Hopsmith. Please upgrade.")
            return build(config, load_file(path / _WEIGHTS))
        except (OSError, ValueError, KeyError, TypeError, AttributeError, SafetensorError) as error:
            raise HopsmithError(f"{path} is not a {self.kind}'s folder: {error}") from error


def learnt(network: torch.nn.Module) -> dict[str, torch.nn.Parameter]:
    """The parameters that training changes."""
    return {name: p for name, p in network.named_parameters() if p.requires_grad}


def restore(network: torch.nn.Module, weights: Tensors) -> None:
    """Put back what `learnt` gave."""
    parameters = learnt(network)
    if any(name not in weights or weights[name].shape != p.shape for name, p in parameters.items()):
        raise ValueError("its weights do not fit its settings")
    network.load_state_dict({name: weights[name] for name in parameters}, strict=False)
