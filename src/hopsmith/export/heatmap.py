"""A page for one answer, with the attention heat map of Cao and Liu's Figures 7 to 9."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hopsmith.export.pages import render
from hopsmith.export.passages import citation
from hopsmith.records import Answer, Attention
from hopsmith.runtime.saving import check_free, save

_ROWS = 24  # words of the context that the grid shows


@dataclass(frozen=True, slots=True)
class _Map:
    """Each shade is a percentage of the strongest."""

    question: Sequence[str]
    rows: list[tuple[str, list[tuple[float, int]]]]  # a word; each column's weight and shade
    paragraphs: list[list[tuple[str, int]]]


def write_answer_page(
    answer: Answer, attention: Sequence[Attention], path: str | Path, *, overwrite: bool = False
) -> None:
    """Write one self-contained HTML page. `attention` is from `Answering.attention`."""
    check_free(Path(path), overwrite=overwrite)
    maps = list(map(_map, attention))
    save({Path(path): render("answer.html", answer=answer, maps=maps, citation=citation)})


def _map(attention: Attention) -> _Map:
    weights, context = np.array(attention.weights).T, attention.context  # (context, question)
    totals = weights.sum(1)  # what FGIn multiplies each word by
    shown = sorted(np.argsort(-weights.max(1), kind="stable")[:_ROWS])
    shades = np.rint(100 * np.sqrt(weights / weights.max())).astype(int)
    shaded = list(zip(context, np.rint(100 * totals / totals.max()).astype(int), strict=True))
    ends = (*attention.starts[1:], len(context))
    return _Map(
        attention.question,
        [(context[row], list(zip(weights[row], shades[row], strict=True))) for row in shown],
        [shaded[start:end] for start, end in zip(attention.starts, ends, strict=True)],
    )
