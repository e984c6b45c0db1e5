"""How many sound and unsound questions ``verify`` passes.

Usage: python audit.py HOTPOTQA SQUAD SIZE [VERDICTS]

Each question is given two paragraphs, or the one that is left. A swapped answer is the first other
mention of the answer's kind in them. A needless clue names something from the second paragraph.
VERDICTS is a judge's file on the gold questions, written to two-hop.md.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from hopsmith import Document, Example, read_examples
from hopsmith.reader.answerer import Answerer
from hopsmith.records import Mention, Titled
from hopsmith.text.analysis import analyse
from hopsmith.text.names import contains, reveals
from hopsmith.text.parsing import load_pipeline
from hopsmith.verify.audit import audit

NLP, RANDOM = load_pipeline(None), Random(0)
VERDICTS = [line.split() for name in sys.argv[4:] for line in Path(name).read_text().splitlines()]


def mentions(*paragraphs: Titled) -> list[Mention]:
    """The names and values in `paragraphs`."""
    texts = ["".join(sentences) for _, sentences in paragraphs]
    return list(next(analyse([Document.from_paragraphs("", texts)], NLP)).mentions)


def of_hotpotqa(example: Example) -> Iterator[tuple[str, Example]]:
    """The gold record, and the ways to spoil it."""
    gold = tuple(p for p in example.context if p[0] in dict(example.supporting_facts))
    yield "gold", (example := replace(example, context=gold))
    if [example.id, "two"] in VERDICTS:
        yield "gold, judged two-hop", example
    yield "one paragraph removed", replace(example, context=(RANDOM.choice(gold),))
    found = [mention.entity for mention in mentions(*gold)]
    kinds = {entity.kind for entity in found if contains(entity.name, example.answer)}
    others = [
        entity.name
        for entity in found
        if entity.kind in kinds
        and not (reveals(entity.name, example.answer) or reveals(example.answer, entity.name))
    ]
    for other in ({"yes": ["no"], "no": ["yes"]}.get(example.answer) or others)[:1]:
        yield "answer swapped", replace(example, answer=other)


def of_squad(example: Example, article: list[Titled]) -> Iterator[tuple[str, Example]]:
    """A single-hop question beside another paragraph, bare and with a clue from that paragraph."""
    second = RANDOM.choice([paragraph for paragraph in article if paragraph not in example.context])
    yield "single hop", (example := replace(example, context=(*example.context, second)))
    own = " ".join((example.question, *example.context[0][1]))
    names = [
        m.text for m in mentions(second) if m.entity.kind.is_named and not contains(own, m.text)
    ]
    for name in names[:1]:
        padded = f"{example.question.rstrip('? ')}, in the subject that is linked with {name}?"
        yield "needless clue", replace(example, question=padded)


def cases(hotpotqa: str, squad: str, size: int) -> Iterator[tuple[str, Example]]:
    """Each case, from `size` random questions of each file."""
    singles = read_examples(squad)
    paragraphs = list(dict.fromkeys(example.context[0] for example in singles))
    for example in RANDOM.sample(read_examples(hotpotqa), size):
        yield from of_hotpotqa(example)
    for example in RANDOM.sample(singles, size):
        yield from of_squad(example, [p for p in paragraphs if p[0] == example.context[0][0]])


if __name__ == "__main__":
    answerer, outcomes = Answerer.load(), {}
    remaining = cases(sys.argv[1], sys.argv[2], int(sys.argv[3]))
    while batch := list(islice(remaining, 32)):
        for (name, _), checks in zip(batch, audit(answerer, [e for _, e in batch]), strict=True):
            outcomes.setdefault(name, Counter())[checks.verified] += 1
    for name, counts in outcomes.items():
        print(f"{name}: {counts[True]} of {counts.total()} pass, {counts[None]} not judged")
