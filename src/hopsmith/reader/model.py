"""A reader: its network, how sure it should be of itself, and its folder."""

import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from hopsmith.reader.decoding import Query, Reading, decode
from hopsmith.reader.design import Design
from hopsmith.reader.encoders import TransformerEncoder, WordEncoder
from hopsmith.reader.network import Logits, Network
from hopsmith.reader.vectors import FileVectors, PieceVectors
from hopsmith.reader.windows import Page, Window, cut
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.folders import Folder, Tensors, learnt, restore
from hopsmith.runtime.weights import BaseModel, pinned

_FOLDER = Folder("reader", 1)


@dataclass(frozen=True, slots=True)
class Calibration:
    """Platt scaling of an answer's probability, and the margin below which to abstain."""

    slope: float = 1.0
    offset: float = 0.0
    least_margin: float = 0.0

    def confidence(self, probability: float) -> float:
        """The chance that an answer which the networks give this `probability` is right."""
        return 1 / (1 + math.exp(-self.slope * log_odds(probability) - self.offset))


def log_odds(probability: float) -> float:
    """The logit, kept finite."""
    return math.log(max(probability, 1e-6) / max(1 - probability, 1e-6))


class Reader:
    """Reads paragraphs of any length, in overlapping windows."""

    def __init__(
        self, design: Design, base: BaseModel | None = None, vectors: FileVectors | None = None
    ) -> None:
        """An untrained reader."""
        self.design = Design(**{f.name: getattr(design, f.name) for f in fields(Design)})
        self.base, self.calibration = base or pinned(design.base), Calibration()
        self.selective = design.encoder == "transformer"  # it reads only what a selector picks
        self._vectors = vectors or (
            FileVectors.read(Path(design.vectors)) if design.vectors else None
        )
        encoder = (
            TransformerEncoder(design, self.base)
            if self.selective
            else WordEncoder(design, self._vectors or PieceVectors(self.base))
        )
        self.network = Network(encoder, design).eval()

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Reader:
        """Open a folder that ``train reader`` wrote. The default is the shipped model."""

        def build(config: dict[str, Any], weights: Tensors) -> Reader:
            design = Design(**config["design"])
            vectors = FileVectors.restore(weights) if design.vectors else None
            reader = cls(design, BaseModel(**config["base"]), vectors)
            reader.calibration = Calibration(**config["calibration"])
            restore(reader.network, weights)
            return reader

        return _FOLDER.load(folder, build)

    def save(self, folder: Path) -> None:
        """Write what was learnt, and the name of the base model."""
        _FOLDER.save(folder, *self._stored())

    def fingerprint(self) -> bytes:
        """Bytes that only a reader with the same weights has."""
        return b"".join((self.base.fingerprint(), *_FOLDER.files(*self._stored()).values()))

    def frozen(self) -> Self:
        """Make it ready to read, and unable to learn."""
        if isinstance(self.network.encoder, TransformerEncoder):
            self.network.encoder.transformer.fold()
        self.network.to(best_device()).eval()
        return self

    def windows(self, query: Query) -> list[Window]:
        """The windows that cover the query's paragraphs."""
        if not query.paragraphs:
            return []
        encoder = self.network.encoder
        return list(
            cut(query.question, Page.of(query.paragraphs), encoder.tokenize, encoder.window)
        )

    def look(self, queries: Sequence[Query]) -> list[list[tuple[Window, Logits]]]:
        """Each query's windows, with the network's view of them."""
        windows = [self.windows(query) for query in queries]
        flat = [window for own in windows for window in own]
        budget = 1024 if self.selective else 8192  # tokens; GRUs are quicker in wide batches
        logits = iter(in_batches(self.network, flat, length=len, budget=budget))
        return [[(window, next(logits)) for window in own] for own in windows]

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        """One reading for each query."""
        return list(map(decode, queries, self.look(queries), strict=True))

    def _stored(self) -> tuple[dict[str, Any], Tensors]:
        config = {
            "base": asdict(self.base),
            "design": asdict(replace(self.design, vectors=Path(self.design.vectors).name)),
            "calibration": asdict(self.calibration),
        }
        return config, learnt(self.network) | (self._vectors.stored() if self._vectors else {})
