"""What a question should be about, from its answer and supporting facts alone: section 2.3.2."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from spacy.language import Language

from hopsmith.chains.graph import EntityGraph
from hopsmith.reader.windows import known_title
from hopsmith.records import Document, Entity, Example, Kind, Reasoning
from hopsmith.runtime.cache import Cache
from hopsmith.text.analysis import analyse
from hopsmith.text.names import contains, content_words, name_key, reveals, split_title

MASK = "[A]"
_MOST_NODES, _MOST_BRIDGES = 16, 2
_MOST_WORDS = 300  # of one passage
_UNMARKED = 4  # sentences


@dataclass(frozen=True, slots=True)
class Content:
    """The supporting sentences under their titles, and the chain through them.

    The chain's `nodes` are the answer, then its `bridges`, then the entities next to them. Its
    `edges` are facts, between positions in `nodes`.
    """

    passages: tuple[tuple[str, str], ...]
    answer_type: str
    reasoning: Reasoning
    nodes: tuple[str, ...]
    bridges: int = 0
    edges: tuple[tuple[int, int], ...] = ()

    def __len__(self) -> int:
        return sum(len(text) for _, text in self.passages)

    @property
    def answer(self) -> str:
        """The first node."""
        return self.nodes[0]

    def masked(self) -> list[str]:
        """Each passage after its title, with the answer masked. An option to compare must stay."""
        texts = [f"{title}: {text}" if title else text for title, text in self.passages]
        if self.reasoning is Reasoning.COMPARISON or not self.answer:
            return texts
        return [re.sub(rf"(?<!\w){re.escape(self.answer)}(?!\w)", MASK, text) for text in texts]


def extract(example: Example, nlp: Language, cache: Cache | None = None) -> Content:
    """The content of `example`. Its question and its type are not read."""
    passages, answer = tuple(_passages(example)), " ".join(example.answer.split())
    documents = [
        Document.from_paragraphs(str(number), [text], title=title)
        for number, (title, text) in enumerate(passages)
    ]
    graph = EntityGraph(list(analyse(documents, nlp, cache)))
    mentions = [mention for own in graph.mentions.values() for mention in own]
    wanted = next((m.entity for m in mentions if _is_answer(m.text, answer)), None)
    by_source = groupby(
        (m for m in mentions if m.entity.kind.is_named), lambda m: m.sentence.source
    )
    subjects = [next(own).entity for _, own in by_source]
    links = _shared(graph, subjects)
    bridges = [e for e in links if e != wanted and not reveals(answer, e.name)]

    holders = sum(contains(" ".join(passage), answer) for passage in passages)
    if answer.lower() in ("yes", "no"):
        reasoning, answer_type = Reasoning.COMPARISON, "yes or no"
    else:
        answer_type = str(wanted.kind) if wanted else "phrase"
        is_option = wanted in subjects or any(
            _is_answer(split_title(t)[0], answer) for t, _ in passages
        )
        reasoning = Reasoning.INTERSECTION if holders > 1 else Reasoning.SEQUENCE
        if is_option and holders == 1 < len(passages) and not links:
            reasoning = Reasoning.COMPARISON
    bridges = bridges[:_MOST_BRIDGES] if reasoning is Reasoning.SEQUENCE else []

    anchors = list(dict.fromkeys([wanted, *bridges, *subjects]))
    near = (step.target.entity for step in graph.steps if step.known.entity in anchors)
    nodes = list(dict.fromkeys([*anchors, *near]))[:_MOST_NODES]
    ends = ((step.known.entity, step.target.entity) for step in graph.steps)
    edges = {(nodes.index(a), nodes.index(b)) for a, b in ends if a in nodes and b in nodes}
    names = (answer, *(entity.name for entity in nodes[1:] if entity))
    return Content(passages, answer_type, reasoning, names, len(bridges), tuple(sorted(edges)))


def _passages(example: Example) -> Iterator[tuple[str, str]]:
    """The supporting sentences of each paragraph or, with none, the four most like the answer.

    They come in the context's order, since that of the facts follows the gold question. A very long
    passage is cut to the words around the answer.
    """
    sentences = {(t, n): s for t, own in example.context for n, s in enumerate(own) if s.strip()}
    if not (chosen := sentences.keys() & set(example.supporting_facts)):
        wanted = content_words(example.answer)
        alike = sorted(sentences, key=lambda place: -len(wanted & content_words(sentences[place])))
        chosen = set(alike[:_UNMARKED])
    for title, places in groupby((p for p in sentences if p in chosen), lambda place: place[0]):
        text = " ".join(" ".join(sentences[place] for place in places).split())
        before = len(text[: max(text.find(example.answer), 0)].split())
        start = max(min(before - _MOST_WORDS // 2, len(text.split()) - _MOST_WORDS), 0)
        yield known_title(title), " ".join(text.split()[start : start + _MOST_WORDS])


def _shared(graph: EntityGraph, subjects: list[Entity]) -> list[Entity]:
    """The names that two passages have, or two sentences of a lone one. Subjects come first.

    Any two passages may name the same country, so a place counts only as a subject.
    """
    alone = len(graph.sentences) == 1
    uses = dict.fromkeys(
        (mention.entity, sentence if alone else sentence.passage)
        for sentence, mentions in graph.mentions.items()
        for mention in mentions
        if mention.entity.kind.is_named
    )
    shared = [entity for entity, count in Counter(e for e, _ in uses).items() if count > 1]
    for subject in subjects:  # another passage may name it in part
        if sum(reveals(f"{p.title} {p.text}", subject.name) for p in graph.sentences) > 1:
            shared.append(subject)
    kept = (
        entity
        for entity in dict.fromkeys(shared)
        if entity in subjects or entity.kind is not Kind.PLACE
    )
    return sorted(kept, key=lambda entity: entity not in subjects)


def _is_answer(name: str, answer: str) -> bool:
    return name_key(name) == name_key(answer) or (reveals(name, answer) and reveals(answer, name))
