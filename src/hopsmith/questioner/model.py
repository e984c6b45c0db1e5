"""A questioner: its network, the patterns that it can follow, and its folder."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, Self

from hopsmith.patterns.hsmm import Template
from hopsmith.patterns.model import Patterns
from hopsmith.questioner.content import Content
from hopsmith.questioner.design import Design, Draw
from hopsmith.questioner.guided import Guided
from hopsmith.questioner.seq2seq import Seq2Seq
from hopsmith.questioner.writer import Ask, Writer
from hopsmith.reader.vectors import PieceVectors
from hopsmith.records import HopsmithError
from hopsmith.runtime.batching import best_device, in_batches
from hopsmith.runtime.folders import Folder, Tensors, learnt, restore
from hopsmith.runtime.weights import BaseModel, pinned

_FOLDER = Folder("questioner", 1)
_OF_PATTERNS = "patterns/"
_POOLED = 2000  # templates


class Questioner:
    """Writes one question for each content. The pattern model stays fixed, and is kept with it."""

    def __init__(
        self,
        design: Design,
        patterns: Patterns | None,
        vocabulary: Sequence[str] = (),
        base: BaseModel | None = None,
    ) -> None:
        """An untrained questioner. A pretrained network has no use for `vocabulary`."""
        self.design = Design(**{f.name: getattr(design, f.name) for f in fields(Design)})
        self.patterns, self._base = patterns, base or pinned(design.base)
        self._vocabulary = [] if design.network == "seq2seq" else list(vocabulary)
        self._pool: dict[str, list[Template]] = {}
        self.network: Writer = (
            Seq2Seq(design, self._base, patterns)
            if design.network == "seq2seq"
            else Guided(design, PieceVectors(self._base), vocabulary, patterns)
        )

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Questioner:
        """Open a folder that ``train questioner`` wrote. The default is the shipped model."""

        def build(config: dict[str, Any], weights: Tensors) -> Questioner:
            theirs = {
                n.removeprefix(_OF_PATTERNS): w for n, w in weights.items() if _OF_PATTERNS in n
            }
            patterns = config["patterns"] and Patterns.restore(config["patterns"], theirs)
            design, base = Design(**config["design"]), BaseModel(**config["base"])
            questioner = cls(design, patterns, config["vocabulary"], base)
            questioner._pool = {key: list(map(_parsed, own)) for key, own in config["pool"].items()}
            restore(questioner.network, weights)
            return questioner

        return _FOLDER.load(folder, build)

    def save(self, folder: Path) -> None:
        """Write what was learnt, and the name of the base model."""
        patterns, theirs = self.patterns.stored() if self.patterns else (None, {})
        config = {
            "base": asdict(self._base),
            "design": asdict(self.design),
            "vocabulary": self._vocabulary,
            "pool": {key: list(map(_spelt, own)) for key, own in self._pool.items()},
            "patterns": patterns,
        }
        weights = {f"{_OF_PATTERNS}{name}": tensor for name, tensor in theirs.items()}
        _FOLDER.save(folder, config, weights | learnt(self.network))

    def frozen(self) -> Self:
        """Make it ready to write. A pretrained network has an engine for that."""
        if not isinstance(self.network, Seq2Seq):
            self.network.to(best_device()).eval()
        return self

    def fill_pool(self, asks: Iterable[Ask]) -> None:
        """Keep a sample of the training questions' templates to draw from: section 2.3.1."""
        self._pool, patterned = defaultdict(list), [ask for ask in asks if ask.template]
        for ask in Random(0).sample(patterned, min(_POOLED, len(patterned))):
            self._pool[_key(ask.content)].append(ask.template)

    def write(
        self, contents: Sequence[Content], draw: Draw | str | None = None, seed: int = 0
    ) -> list[str]:
        """A question for each content, in a pattern that depends only on it and the seed."""
        if draw is not None and draw not in set(Draw):
            raise HopsmithError(f"The pattern must be one of {', '.join(Draw)}, not {draw!r}.")
        if draw not in (None, Draw.NONE) and not self._pool:
            raise HopsmithError("This questioner was trained without patterns.")
        asks = [Ask(c, self._drawn(c, Draw(draw or self.design.draw), seed)) for c in contents]
        run = partial(self.network.write, beams=self.design.beams)
        return in_batches(run, asks, length=len, budget=8000)

    def _drawn(self, content: Content, draw: Draw, seed: int) -> Template:
        if draw is Draw.NONE or not self._pool:
            return ()
        matched = self._pool.get(_key(content)) if draw is Draw.MATCHED else None
        pool = matched or [template for own in self._pool.values() for template in own]
        return Random(f"{seed} {content}").choice(pool)


def _key(content: Content) -> str:
    return f"{content.reasoning} {content.answer_type}"


def _spelt(template: Template) -> str:
    return " ".join(f"{state}:{length}" for state, length in template)


def _parsed(text: str) -> Template:
    segments = (segment.split(":") for segment in text.split())
    return tuple((int(state), int(length)) for state, length in segments)
