"""The entity graph of one window, as DFGN's fusion block takes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import torch
from spacy.language import Language
from torch import Tensor

from hopsmith.chains.graph import EntityGraph
from hopsmith.reader.windows import Window
from hopsmith.records import Document, Mention
from hopsmith.text.analysis import analyse

_MOST_NODES = 60


@dataclass(frozen=True, slots=True)
class Graphs:
    """A node is a mention. Every node has an edge to itself, even one that is padding."""

    tokens: Tensor  # (B, N, T): which tokens each node covers
    edges: Tensor  # (B, N, N)


def graphs_of(windows: Sequence[Window], nlp: Language, device: torch.device) -> Graphs:
    """Edges join mentions of one sentence or one entity, and a subject to its whole paragraph."""
    found = [_nodes(window, nlp) for window in windows]
    size, length = max(1, *map(len, found)), max(len(window.context) for window in windows)
    tokens = torch.zeros(len(windows), size, length, dtype=torch.bool)
    edges = torch.eye(size, dtype=torch.bool).repeat(len(windows), 1, 1)
    for row, nodes in enumerate(found):
        for number, (one, run) in enumerate(nodes):
            tokens[row, number, run.start : run.stop] = True
            edges[row, number, : len(nodes)] = torch.tensor([_joined(one, m) for m, _ in nodes])
    return Graphs(tokens.to(device), edges.to(device))


def _nodes(window: Window, nlp: Language) -> list[tuple[Mention, range]]:
    page, documents, starts = window.page, [], {}
    for number, places in groupby(window.sentences(), lambda place: place[0]):
        spans = [page.sentences[place] for place in places]
        first = min(start for (own, _), (start, _) in page.sentences.items() if own == number)
        title = page.text[page.starts[number] : first].removesuffix(": ")
        text = page.text[spans[0][0] : spans[-1][1]]
        documents.append(Document.from_paragraphs(str(number), [text], title=title))
        starts[str(number)] = spans[0][0]
    nodes = []
    for sentence, mentions in EntityGraph(list(analyse(documents, nlp))).mentions.items():
        for mention in mentions:
            start = starts[sentence.source]
            run = window.context.within((start + mention.start, start + mention.end))
            if run and mention.entity.kind.is_named:
                nodes.append((mention, run))
    return nodes[:_MOST_NODES]


def _joined(one: Mention, other: Mention) -> bool:
    source = one.sentence.source
    by_title = source == other.sentence.source and source in (one.entity.home, other.entity.home)
    return one.sentence == other.sentence or one.entity == other.entity or by_title
