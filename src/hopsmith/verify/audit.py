"""Checking anyone's question, from only its answer and its paragraphs."""

import re
from collections.abc import Iterator, Sequence

from hopsmith.reader.answerer import Answerer, Finding
from hopsmith.reader.decoding import Query
from hopsmith.reader.links import Profile
from hopsmith.reader.pieces import pieces
from hopsmith.records import Checks, Example, Titled
from hopsmith.text.names import contains, content_words, words
from hopsmith.verify.agreement import agrees

_LONGEST_ANSWER = 10  # words
_SURE, _SURE_OF_A_CHOICE = 0.5, 0.9  # the probability that the reader must give the answer
_ALONE = 2.0  # the margin at which one passage counts as answering by itself
_MOST_COVERED = 0.6  # of the question's words; a passage with more needs no other
_POINTS_INTO_TEXT = re.compile(
    r"(?i)\b(?:(?:the|this|these) (?:(?:given|provided|above|following) )?"
    r"(?:context|passage|paragraph|excerpt|text|document)s?\b(?! of)"
    r"|(?:mentioned|described|discussed|shown|listed) (?:above|below|here|earlier)"
    r"|(?-i:yesterday|tomorrow|(?:last|next|this) (?:week|month|year))\b(?! of))"
)
_CHOICE = re.compile(r"\b(?:or|between)\b")

Verdict = tuple[str, bool | None, str]  # a check, whether it passed or None, and why not


def audit(answerer: Answerer, examples: Sequence[Example]) -> list[Checks]:
    """The verdict on each example. It stops at the first check that fails or cannot judge."""
    verdicts = [list(_of_wording(example)) for example in examples]
    readable = [i for i, own in enumerate(verdicts) if all(passed for _, passed, _ in own)]
    pools = [(examples[i].question, _paragraphs(examples[i])) for i in readable]
    for index, (_, pool), finding in zip(readable, pools, answerer.find(pools), strict=True):
        for verdict in _of_reading(answerer, examples[index], pool, finding):
            verdicts[index].append(verdict)
            if not verdict[1]:
                break
    return list(map(_checks, verdicts))


def _checks(verdicts: list[Verdict]) -> Checks:
    results: dict[str, bool] = {}
    for name, passed, reason in verdicts:
        results |= {} if passed is None else {name: passed}
        if not passed:
            return Checks(passed, results, reason)
    return Checks(True, results)


def _paragraphs(example: Example) -> list[Titled]:
    return [(title, own[r.start : r.stop]) for title, own in example.context for r in pieces(own)]


def _of_wording(example: Example) -> Iterator[Verdict]:
    question, answer = example.question, example.answer
    yield "well_formed", bool(words(question)), "the question is empty"
    pointing = _POINTS_INTO_TEXT.search(question)
    yield "stands_alone", not pointing, f"{pointing and pointing[0]!r} points into the document"
    if not _paragraphs(example):
        yield "", None, "it has no context to check against"
    if not words(answer):
        yield "", None, "it has no answer to check"
    if len(answer.split()) > _LONGEST_ANSWER:
        yield (
            "",
            None,
            "the answer is an essay, and only a name, a value or a phrase can be checked",
        )
    told = contains(question, answer) and not _is_choice(example)
    yield "nothing_given_away", not told, f"it gives away {answer!r}"


def _of_reading(
    answerer: Answerer, example: Example, pool: list[Titled], finding: Finding
) -> Iterator[Verdict]:
    reading, answer = finding.reading, example.answer.rstrip(".")
    yield "answerable", not answerer.abstains(finding), "the context does not seem to answer it"
    right = _is_same(reading.answer, answer)
    if not right and contains(answer, reading.answer) and not any(_has(p, answer) for p in pool):
        yield "", None, f"the answer says more than {reading.answer!r}, in words of its own"
    if _is_choice(example) and reading.probability < _SURE_OF_A_CHOICE:
        yield "", None, "the reader is unsure of this comparison"
    yield "reads_back", right, f"it reads back as {reading.answer!r}"
    yield "no_rival_answer", reading.probability >= _SURE, "the context allows other answers"
    shortcut = _shortcut(answerer, example, pool, finding)
    yield "every_hop_needed", not shortcut, shortcut


def _shortcut(answerer: Answerer, example: Example, pool: list[Titled], finding: Finding) -> str:
    """How the question can be answered in one hop, if it can.

    The hops are the paragraphs that support the answer or, where that is one, its sentences.
    """
    places = finding.support(every_paragraph=False)
    numbers = list(dict.fromkeys(number for number, _ in places))
    if len(places) < 2:
        return "one sentence answers it"
    sentences = [(pool[number][0], (pool[number][1][index],)) for number, index in places]
    hops, unit = ([pool[n] for n in numbers], "passage") if numbers[1:] else (sentences, "sentence")
    others = [p for n, p in enumerate(pool) if n not in numbers and _has(p, example.answer)]
    asked = content_words(example.question)
    if _is_choice(example):
        alone = any(asked <= Profile.of(hop).words for hop in (*hops, *others))
        return f"one {unit} answers it alone" if alone else ""
    holders = [part for part in (*hops, *others) if _has(part, finding.reading.answer)]
    readings = answerer.reader.read([Query(example.question, (part,)) for part in holders])
    for part, reading in zip(holders, readings, strict=True):
        covered = len(asked & Profile.of(part).words) > _MOST_COVERED * len(asked)
        if _is_same(reading.answer, example.answer) and (reading.margin > _ALONE or covered):
            return f"one {unit} answers it alone"
    return ""


def _is_choice(example: Example) -> bool:
    """Whether the answer is yes, no, or one of the options that the question names."""
    offered = _CHOICE.search(example.question) and contains(example.question, example.answer)
    return bool(offered) or words(example.answer) in (("yes",), ("no",))


def _is_same(read: str, answer: str) -> bool:
    """Whether the reader's answer confirms all of the stated one."""
    return agrees(read, answer) and (agrees(answer, read) or words(read) == words(answer))


def _has(paragraph: Titled, answer: str) -> bool:
    return contains(" ".join(paragraph[1]), answer)
