"""The entity graph of one window, as DFGN's fusion block takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

import torch
from spacy.language import Language
from torch import Tensor

from hopsmith.chains.graph import EntityGraph
from hopsmith.reader.windows import Window
from hopsmith.records import Document, Mention
from hopsmith.text.analysis import analyse

_MOST_NODES = 60
_REMEMBERED = 100_000  # graphs, so that a later pass over the lessons need not parse them


@dataclass(frozen=True, slots=True)
class Graphs:
    """A node is a mention. Every node has an edge to itself, even one that is padding."""

    tokens: Tensor  # (B, N, T): which tokens each node covers
    edges: Tensor  # (B, N, N)


class Grapher:
    """Edges join mentions of one sentence or one entity, and a subject to its whole paragraph."""

    def __init__(self, nlp: Language) -> None:
        self._graph = lru_cache(_REMEMBERED)(partial(_graph, nlp))

    def __call__(self, windows: Sequence[Window], device: torch.device) -> Graphs:
        """The graphs of a batch."""
        found = list(map(self._nodes, windows))
        size = max(1, *(len(runs) for runs, _ in found))
        length = max(len(window.context) for window in windows)
        tokens = torch.zeros(len(windows), size, length, dtype=torch.bool)
        edges = torch.eye(size, dtype=torch.bool).repeat(len(windows), 1, 1)
        for row, (runs, own) in enumerate(found):
            edges[row, : len(runs), : len(runs)] = own
            for number, run in enumerate(runs):
                tokens[row, number, run.start : run.stop] = True
        return Graphs(tokens.to(device), edges.to(device))

    def _nodes(self, window: Window) -> tuple[list[range], Tensor]:
        """The tokens of each mention that is in the window, and the edges between those."""
        page, paragraphs, starts = window.page, [], []
        for number, places in groupby(window.sentences(), lambda place: place[0]):
            spans = [page.sentences[place] for place in places]
            first = min(start for (own, _), (start, _) in page.sentences.items() if own == number)
            title = page.text[page.starts[number] : first].removesuffix(": ")
            paragraphs.append((title, page.text[spans[0][0] : spans[-1][1]]))
            starts.append(spans[0][0])
        mentions, edges = self._graph(tuple(paragraphs))
        runs = [window.context.within((starts[n] + a, starts[n] + b)) for n, a, b in mentions]
        kept = [number for number, run in enumerate(runs) if run]
        return [runs[number] for number in kept], edges[kept][:, kept]


def _graph(
    nlp: Language, paragraphs: tuple[tuple[str, str], ...]
) -> tuple[list[tuple[int, int, int]], Tensor]:
    """The paragraph, start and end of each name in some titled texts, and the names' edges."""
    documents = [
        Document.from_paragraphs(str(number), [text], title=title)
        for number, (title, text) in enumerate(paragraphs)
    ]
    mentions = EntityGraph(list(analyse(documents, nlp))).mentions.values()
    nodes = [m for own in mentions for m in own if m.entity.kind.is_named][:_MOST_NODES]
    edges = torch.tensor([_joined(one, other) for one in nodes for other in nodes]).bool()
    return [(int(m.sentence.source), m.start, m.end) for m in nodes], edges.view(2 * [len(nodes)])


def _joined(one: Mention, other: Mention) -> bool:
    source = one.sentence.source
    by_title = source == other.sentence.source and source in (one.entity.home, other.entity.home)
    return one.sentence == other.sentence or one.entity == other.entity or by_title
