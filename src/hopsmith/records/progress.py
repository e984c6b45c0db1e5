"""How long jobs say where they stand. The library itself never prints."""


class Observer:
    """Ignores progress. Subclass it to show some."""

    def advance(self, stage: str, done: int, total: int, note: str = "") -> None:
        """`done` of the `total` units of `stage` are finished."""
