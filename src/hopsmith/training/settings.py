"""Training settings. The defaults are the recipes of the shipped models."""

import tomllib
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Self

from hopsmith.questioner import design as questioner
from hopsmith.reader.design import Design
from hopsmith.records import HopsmithError
from hopsmith.runtime.weights import BERT, DISTILGPT2, FLAN_T5, MINILM_RANKER


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every model's training has."""

    epochs: int = 2
    batch_size: int = 16
    learning_rate: float = 1e-3
    seed: int = 0
    bf16: bool = False  # faster only on a GPU, or a CPU with bfloat16 instructions
    checkpoint_seconds: int = 600

    @classmethod
    def read(cls, path: Path, defaults: Self | None = None) -> Self:
        """The `defaults`, or the usual ones, overridden by the keys of a TOML file."""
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
            if type(value) is not types[key] and (type(value), types[key]) != (int, float):
                raise HopsmithError(f"{path}: {key} must be {types[key].__name__}, not {value!r}.")
        return replace(defaults or cls(), **values)

    def __post_init__(self) -> None:
        if min(self.epochs, self.batch_size, self.learning_rate) <= 0:
            raise HopsmithError("epochs, batch_size and learning_rate must be above zero.")


@dataclass(frozen=True, kw_only=True)
class GeneratorSettings(Settings):
    """The generator's own settings: a T5 model by hub name or folder, and the adapter's rank."""

    base: str = FLAN_T5.name
    rank: int = 16

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.rank < 1:
            raise HopsmithError("rank must be above zero.")


@dataclass(frozen=True, kw_only=True)
class PatternSettings(Settings):
    """The number of states, of units in their GRU, and of terms that are known."""

    epochs: int = 1
    batch_size: int = 32
    learning_rate: float = 0.01
    states: int = 50
    width: int = 64
    vocabulary: int = 1000

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.states - 1, self.width, self.vocabulary) < 1:
            raise HopsmithError("width and vocabulary must be above zero, and states above one.")


@dataclass(frozen=True, kw_only=True)
class SelectorSettings(Settings):
    """A cross-encoder by hub name or folder, and the rank and the number of top layers to adapt."""

    epochs: int = 1
    batch_size: int = 4
    base: str = MINILM_RANKER.name
    rank: int = 16
    layers: int = 3
    distractors: int = 4  # for each question, drawn at random

    def __post_init__(self) -> None:
        super().__post_init__()
        if min(self.rank, self.layers, self.distractors) < 1:
            raise HopsmithError("rank, layers and distractors must be above zero.")


@dataclass(frozen=True, kw_only=True)
class ReaderSettings(Settings, Design):
    """A reader's design, and how to train it."""

    epochs: int = 1
    batch_size: int = 6
    learning_rate: float = 5e-4
    support_weight: float = 3.0
    unanswerable: float = 0.25  # the share of questions that are also shown with a hop taken out

    def __post_init__(self) -> None:
        Settings.__post_init__(self)
        Design.__post_init__(self)


@dataclass(frozen=True, kw_only=True)
class QuestionerSettings(Settings, questioner.Design):
    """A questioner's design, and how to train it. Above a `gamma` of zero, it is reinforced."""

    epochs: int = 1
    batch_size: int = 8
    patterns: str = "shipped"  # or a folder from `train_patterns`, or "none"
    patterned: float = 0.25  # the share of questions that are shown with their own pattern
    gamma: float = 0.0
    samples: int = 4  # for each question
    fluency: float = 1.0  # this and the next three are the rewards' weights
    answerability: float = 1.0
    semantics: float = 1.0
    checks: float = 1.0
    language_model: str = DISTILGPT2.name
    word_vectors: str = BERT.name

    def __post_init__(self) -> None:
        Settings.__post_init__(self)
        questioner.Design.__post_init__(self)
        weights = self.fluency, self.answerability, self.semantics, self.checks
        if min(weights) < 0 or not any(weights):
            raise HopsmithError("No reward's weight may be below zero, and one must be above.")
        if not (0 <= self.gamma <= 1 and 0 <= self.patterned <= 1) or self.samples < 2:
            raise HopsmithError("gamma and patterned must be from 0 to 1, and samples above one.")


_GUIDED = QuestionerSettings(
    network="guided",
    base=BERT.name,
    draw="matched",
    epochs=8,
    batch_size=32,
    patterned=0.8,
    checks=0,
)
QUESTIONER_PRESETS = {
    "default": QuestionerSettings(),
    "paper": _GUIDED,
    "paper-reinforced": replace(_GUIDED, gamma=0.4, epochs=1, batch_size=16, learning_rate=1e-4),
    "baseline": replace(_GUIDED, network="baseline", patterns="none", draw="none"),
}

_PAPER = ReaderSettings(
    encoder="gru",
    base=MINILM_RANKER.name,
    width=160,
    dropout=0.2,
    batch_size=16,
    learning_rate=2e-3,
    support_weight=2.0,
    unanswerable=0.0,
)
READER_PRESETS = {
    "default": ReaderSettings(),
    "paper": _PAPER,
    "paper-squad": replace(_PAPER, width=200, batch_size=32),
}
