"""Training settings. The defaults are the recipe of the shipped generator."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

from hopsmith.records import HopsmithError
from hopsmith.runtime.weights import FLAN_T5, BaseModel


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """What every model's training has."""

    epochs: int = 2
    batch_size: int = 16
    learning_rate: float = 1e-3
    seed: int = 0
    bf16: bool = False  # faster only on a GPU, or a CPU with bfloat16 instructions
    checkpoint_seconds: int = 600

    @classmethod
    def read(cls, path: Path) -> Self:
        """The defaults, overridden by the keys of a TOML file."""
        try:
            values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise HopsmithError(f"Cannot read the settings in {path}: {error}") from error
        types = {field.name: type(field.default) for field in fields(cls)}
        for key, value in values.items():
            if key not in types:
                raise HopsmithError(
                    f"{path}: unknown key {key!r}. The keys are {', '.join(types)}."
                )
            if type(value) is not types[key]:
                raise HopsmithError(f"{path}: {key} must be {types[key].__name__}, not {value!r}.")
        return cls(**values)

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch_size, self.learning_rate) <= 0:
            raise HopsmithError("epochs, batch_size and learning_rate must be above zero.")


@dataclass(frozen=True, slots=True, kw_only=True)
class GeneratorSettings(Settings):
    """The generator's own settings: a T5 model by hub name or folder, and the adapter's rank."""

    base: str = FLAN_T5.name
    rank: int = 16

    @property
    def base_model(self) -> BaseModel:
        """The base model, at our pinned revision where it is the default one."""
        return FLAN_T5 if self.base == FLAN_T5.name else BaseModel(self.base)
