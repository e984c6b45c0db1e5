"""Checking anyone's question, from only its answer and its paragraphs."""

import re
from collections.abc import Iterator, Sequence

from hopsmith.reader.answerer import Answerer, Finding
from hopsmith.reader.decoding import Query
from hopsmith.reader.links import Profile
from hopsmith.reader.pieces import in_pieces, is_askable
from hopsmith.records import Checks, Example, Titled
from hopsmith.text.names import contains, content_words, words
from hopsmith.verify.agreement import agrees
from hopsmith.verify.hops import ALONE, Hops, has, is_choice

_LONGEST_ANSWER = 10  # words
_SURE, _SURE_OF_A_CHOICE = 0.5, 0.9  # the probability that the reader must give the answer
_RIVALS = 2  # other passages to read in place of the answer's
_COUNTS = re.compile(r"(?i)\bhow many\b")  # such a question brings its answer's unit
_POINTS_INTO_TEXT = re.compile(
    r"(?i)\b(?:(?:according to|based on|in|from) (?:the|this|these) "
    r"(?:(?:given|provided|above|following) )?(?:context|passage|paragraph|excerpt|text|document)s?"
    r"(?= ?[,?:]| (?:provided|given|above|below|what|who|which|when|where|how)\b)"
    r"|(?:mentioned|described|discussed|shown|listed) (?:above|below|here|earlier)\b"
    r"|(?-i:yesterday|tomorrow|(?:last|next|this) (?:week|month|year))\b(?! of))"
)
_BY_DEGREE = (
    "(?:old|young|new|earli|lat|larg|bigg|small|long|short|tall|high|low)(?:er|est)"
    "|more|most|fewer|less|elder"
)
_ASKS_OF_A_WINNER = re.compile(
    rf"(?i:\b(?:whichever|the (?:{_BY_DEGREE})(?: \w+)? (?:of the two|out of|between))\b)"
    rf"|\bthe (?:{_BY_DEGREE}) of .+ and "
    rf"|^(?=.*\b(?:{_BY_DEGREE}|first|last)\b)"
    r"(?:(?:Between|Of|Out of) .+ and |.*, [^,]+ or (?:the )?[\"“]?[A-Z])"
)

type Verdict = tuple[str, bool | None, str]  # a check, whether it passed or None, and why not


def audit(answerer: Answerer, examples: Sequence[Example]) -> list[Checks]:
    """The verdict on each example. It stops at the first check that fails or cannot judge."""
    pools = [[piece for piece, _ in in_pieces(example.context)] for example in examples]
    verdicts = [_until_stopped(_of_wording(*pair)) for pair in zip(examples, pools, strict=True)]
    readable = [index for index, own in enumerate(verdicts) if own[-1][1]]
    findings = answerer.find([(examples[index].question, pools[index]) for index in readable])
    for index, finding in zip(readable, findings, strict=True):
        case = _Case(answerer, examples[index], pools[index], finding)
        verdicts[index] += _until_stopped(case.verdicts())
    return list(map(_checks, verdicts))


def _until_stopped(verdicts: Iterator[Verdict]) -> list[Verdict]:
    taken = []
    for verdict in verdicts:
        taken.append(verdict)
        if not verdict[1]:
            break
    return taken


def _checks(verdicts: list[Verdict]) -> Checks:
    _, outcome, reason = verdicts[-1]
    results = {name: passed for name, passed, _ in verdicts if passed is not None}
    return Checks(outcome, results, None if outcome else reason)


def _of_wording(example: Example, pool: list[Titled]) -> Iterator[Verdict]:
    question, answer = example.question, example.answer
    yield "well_formed", bool(words(question)), "the question is empty"
    pointing = _POINTS_INTO_TEXT.search(question)
    yield "stands_alone", not pointing, f"{pointing and pointing[0]!r} points into the document"
    beyond = {
        "the question is too long to read": not is_askable(question),
        "it has no context to check against": not pool,
        "it has no answer to check": not words(answer),
        "the answer is an essay, and only a name, a value or a phrase can be checked": (
            len(answer.split()) > _LONGEST_ANSWER or re.match(r"(?i)(?:yes|no)[,.] +\w", answer)
        ),
        "it asks about the winner of a comparison, which the reader can only guess": (
            _ASKS_OF_A_WINNER.search(question) and not is_choice(example)
        ),
    }
    yield from (("", None, reason) for reason, holds in beyond.items() if holds)
    told = contains(question, answer) and not is_choice(example)
    yield "nothing_given_away", not told, f"it gives away {answer!r}"


class _Case:
    """One example, and what the reader made of it."""

    def __init__(
        self, answerer: Answerer, example: Example, pool: list[Titled], finding: Finding
    ) -> None:
        self._answerer, self._example, self._pool, self._finding = answerer, example, pool, finding
        self._read = finding.reading.answer

    def verdicts(self) -> Iterator[Verdict]:
        reading, answer = self._finding.reading, self._example.answer.rstrip(".")
        silent = self._answerer.abstains(self._finding)
        yield "answerable", not silent, "the context does not seem to answer it"
        least = _SURE if reading.computed else _SURE_OF_A_CHOICE
        if is_choice(self._example) and reading.probability < least:
            yield "", None, "the reader is unsure of this comparison"
        close = agrees(self._read, answer) or contains(answer, self._read)
        unit = words(self._example.question) if _COUNTS.search(self._example.question) else ()
        whole = content_words(answer) <= {*words(self._read), *unit}
        whole |= _lacks_middle(self._read, answer)
        if close and not whole:
            yield "", None, f"the reader confirms only {self._read!r}, and the answer says more"
        yield "reads_back", agrees(self._read, answer), f"it reads back as {self._read!r}"
        rival = "other answers" if reading.probability < _SURE else self._rival()
        yield "no_rival_answer", not rival, f"the context also allows {rival}"
        hops = Hops(self._answerer.reader, self._example, self._pool, self._finding)
        shortcut = hops.shortcut()
        if not shortcut and not hops.are_linked():
            yield "", None, "no hidden name seems to lead from one hop to the other"
        yield "every_hop_needed", not shortcut, shortcut

    def _rival(self) -> str:
        """Another answer, which comes of reading a like passage in place of the answer's."""
        hops, place = self._finding.pick.hops, self._finding.reading.place
        if place is None or is_choice(self._example):
            return ""
        kept = [self._pool[hop] for hop in hops if hop != hops[place[0]]]
        own = Profile.of(self._pool[hops[place[0]]]).words
        others = [p for p in self._pool if p not in kept and not has(p, self._read)]
        others.sort(key=lambda paragraph: -len(own & Profile.of(paragraph).words))
        queries = [Query(self._example.question, (*kept, other)) for other in others[:_RIVALS]]
        for reading in self._answerer.reader.read(queries):
            is_new = reading.place and reading.place[0] == len(kept)
            if is_new and reading.margin > ALONE and not agrees(reading.answer, self._read):
                return repr(reading.answer)
        return ""


def _lacks_middle(read: str, name: str) -> bool:
    """Whether `read` is a person's `name` without its middle names."""
    parts = words(name)
    is_name = all(part.lstrip('"“')[:1].isupper() for part in name.split()) and "," not in name
    return is_name and len(parts) > 2 and words(read) == (parts[0], parts[-1])
