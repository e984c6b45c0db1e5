"""The counts of a run."""

from collections import Counter
from dataclasses import dataclass, field

from hopsmith.records import Skipped

REFUSED, DUPLICATE = "generator_refused", "no_duplicate"


@dataclass(slots=True)
class Tally:
    """How much reached each stage, and why the rest did not.

    `rejected` counts chains by the name of the check that they failed.
    """

    skipped: tuple[Skipped, ...] = ()
    documents: int = 0
    passages: int = 0
    sentences: int = 0
    entities: int = 0
    facts: int = 0
    chains: int = 0
    tried: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    verified: Counter[str] = field(default_factory=Counter)

    def stages(self) -> dict[str, int]:
        """The count at each stage, in order."""
        names = ("documents", "passages", "sentences", "entities", "facts", "chains", "tried")
        return {name: getattr(self, name) for name in names} | {"verified": self.verified.total()}
