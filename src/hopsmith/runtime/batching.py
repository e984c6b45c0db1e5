"""Running a model over inputs of many lengths."""

from collections.abc import Callable, Sequence

import torch


def best_device() -> torch.device:
    """A GPU where there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def in_batches[Item, Result](
    run: Callable[[list[Item]], Sequence[Result]],
    items: Sequence[Item],
    *,
    length: Callable[[Item], int],
    budget: int,
    learning: bool = False,
) -> list[Result]:
    """Apply `run` to batches of similar length, and return the results in the order of `items`.

    A batch's padded size stays within `budget`, unless it has only one item. Gradients are
    kept only when `learning`.
    """
    batches: list[list[int]] = []
    for index in sorted(range(len(items)), key=lambda i: length(items[i])):
        if not batches or (len(batches[-1]) + 1) * length(items[index]) > budget:
            batches.append([])
        batches[-1].append(index)
    results: dict[int, Result] = {}
    with torch.inference_mode(not learning):
        for batch in batches:
            results.update(zip(batch, run([items[index] for index in batch]), strict=True))
    return [results[index] for index in range(len(items))]
