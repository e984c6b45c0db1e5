"""What the selector and the reader learn from: gold paragraphs, distractors, and missing hops."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from hopsmith.reader.pieces import is_askable, pieces
from hopsmith.reader.selector import MOST_HOPS
from hopsmith.reader.windows import Place, known_title
from hopsmith.records import SINGLE, Example, Titled
from hopsmith.text.names import contains, content_words, split_title

_UNTITLED, _ONE_TITLE = 0.1, 0.1  # users' passages often have no title, or all have the same
_FROM_ELSEWHERE = 8
_MOST_SHARED = 0.4  # of a question's words; a paragraph with more may well answer it alone


@dataclass(frozen=True, slots=True)
class ReadingLesson:
    """`answer` is empty where there is not enough evidence, and `support` None where unknown."""

    question: str
    paragraphs: tuple[Titled, ...]
    answer: str
    support: tuple[Place, ...] | None

    def __len__(self) -> int:
        return sum(len(sentence) for _, sentences in self.paragraphs for sentence in sentences)


class Material:
    """Each example's gold paragraphs and its distractors.

    A single-hop example borrows distractors from the others. Without them a model would learn that
    one paragraph is always enough for such a question, and two for any other.
    """

    def __init__(self, examples: Iterable[Example], seed: int) -> None:
        self._examples = [example for example in examples if is_askable(example.question)]
        self._random = Random(seed)
        singles = dict.fromkeys(p for e in self._examples if e.type == SINGLE for p in e.context)
        self._singles, self._articles = list(singles), defaultdict(list)
        for paragraph in singles:
            self._articles[paragraph[0]].append(paragraph)

    def for_selector(self, distractors: int) -> Iterator[tuple[str, tuple[Titled, ...], int]]:
        """Each question, its gold paragraphs followed by distractors, and how many are gold."""
        for example in self._examples:
            gold, others = self._split(example)
            if others and 0 < len(gold) <= MOST_HOPS:
                drawn = self._random.sample(others, min(distractors, len(others)))
                yield example.question, self._retitled([*gold, *drawn]), len(gold)

    def for_reader(self, *, selective: bool, unanswerable: float) -> Iterator[ReadingLesson]:
        """A selective reader is shown the gold paragraphs, and any other the whole context."""
        for example in self._examples:
            gold, others = self._split(example)
            if not (selective and gold):
                yield self._lesson(example, example.context, example.answer)
                continue
            padded = example.type == SINGLE and others and self._random.random() < 0.3
            shown = [*gold, *(self._random.sample(others, 1) if padded else ())]
            yield self._lesson(example, self._random.sample(shown, len(shown)), example.answer)
            if self._random.random() < unanswerable and (
                short := self._short(example, gold, others)
            ):
                yield self._lesson(example, self._random.sample(short, len(short)), "")

    def _split(self, example: Example) -> tuple[list[Titled], list[Titled]]:
        titles = {title for title, _ in example.supporting_facts}
        paragraphs = [p for p in example.context if any(pieces(p[1]))]
        others = [paragraph for paragraph in paragraphs if paragraph[0] not in titles]
        if example.type == SINGLE and titles:
            for pool in (self._articles[example.context[0][0]], self._singles):
                drawn = self._random.sample(pool, min(_FROM_ELSEWHERE // 2, len(pool)))
                others += (p for p in drawn if not _has(p, example.answer))
        return [paragraph for paragraph in paragraphs if paragraph[0] in titles], others

    def _short(self, example: Example, gold: list[Titled], others: list[Titled]) -> list[Titled]:
        """The paragraphs with one that is truly needed taken out or replaced, if there is one."""
        needed = [paragraph for paragraph in gold if _is_needed(example, paragraph, gold)]
        if not needed or not all(known_title(title) for title, _ in gold):
            return []
        missing = self._random.choice(needed)
        kept = [paragraph for paragraph in gold if paragraph is not missing]
        subject = split_title(missing[0])[0]
        clean = [p for p in others if not _has(p, example.answer) or _is_yes_or_no(example)]
        clean = [p for p in clean if example.type == SINGLE or not _has(p, subject)]
        if not clean or (kept and self._random.random() < 0.25):
            return kept
        asked = content_words(example.question)  # a selector would offer the likeliest one
        return [*kept, max(clean, key=lambda p: len(asked & content_words(" ".join(p[1]))))]

    def _lesson(self, example: Example, shown: Sequence[Titled], answer: str) -> ReadingLesson:
        places = [
            (number, index)
            for number, paragraph in enumerate(shown)
            for index in range(len(paragraph[1]))
            if paragraph in example.context and (paragraph[0], index) in example.supporting_facts
        ]
        # Where only supporting sentences were kept, or whole paragraphs marked, none is a negative.
        titles = {title for title, _ in example.supporting_facts}
        sentences = sum(len(own) for title, own in example.context if title in titles)
        untitled = not any(known_title(title) for title, _ in example.context)
        whole = len(set(example.supporting_facts)) >= sentences and (untitled or sentences > 4)
        support = None if whole or not titles else tuple(places)
        return ReadingLesson(example.question, self._retitled(shown), answer, support)

    def _retitled(self, paragraphs: Sequence[Titled]) -> tuple[Titled, ...]:
        draw = self._random.random()
        if draw >= _UNTITLED + _ONE_TITLE or not paragraphs:
            return tuple(paragraphs)
        title = "" if draw < _UNTITLED else self._random.choice(paragraphs)[0]
        return tuple((title, sentences) for _, sentences in paragraphs)


def _has(paragraph: Titled, name: str) -> bool:
    return contains(" ".join((paragraph[0], *paragraph[1])), name)


def _is_yes_or_no(example: Example) -> bool:
    return example.answer.lower() in ("yes", "no")


def _is_needed(example: Example, paragraph: Titled, gold: list[Titled]) -> bool:
    """Whether the question cannot be answered without `paragraph`.

    Many gold questions can be answered from the answer's paragraph alone. So another counts only
    where the question names its subject, and the rest neither name that nor match the question.
    """
    rest = [other for other in gold if other is not paragraph]
    if not _is_yes_or_no(example) and not any(_has(other, example.answer) for other in rest):
        return True
    subject = split_title(paragraph[0])[0]
    if not contains(example.question, subject) or any(_has(other, subject) for other in rest):
        return False
    compares = all(contains(example.question, split_title(title)[0]) for title, _ in gold)
    asked = content_words(example.question)
    shared = asked & content_words(" ".join(s for _, sentences in rest for s in sentences))
    return compares or len(shared) <= _MOST_SHARED * len(asked)
