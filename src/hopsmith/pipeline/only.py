"""Limits on the kind of question."""

from collections.abc import Collection
from dataclasses import dataclass

from hopsmith.records import Chain, Reasoning


@dataclass(frozen=True, slots=True, kw_only=True)
class Only:
    """Which questions a run may make. The default is all of them."""

    reasoning: Collection[Reasoning] = ()
    hops: int | None = None
    across_documents: bool = False

    def admits(self, chain: Chain) -> bool:
        """Whether `chain` is within the limits."""
        return (
            (not self.reasoning or chain.reasoning in self.reasoning)
            and self.hops in (None, len(chain.steps))
            and (not self.across_documents or len(chain.sources) == len(chain.steps))
        )
