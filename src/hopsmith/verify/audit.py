"""Checking anyone's question, from only its answer and its paragraphs."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product

from hopsmith.reader.answerer import Answerer, Finding
from hopsmith.reader.decoding import Query
from hopsmith.reader.links import Profile
from hopsmith.reader.pieces import in_pieces, is_askable
from hopsmith.records import Checks, Example, Titled
from hopsmith.text.names import contains, content_words, words
from hopsmith.verify.agreement import agrees

_LONGEST_ANSWER = 10  # words
_SURE, _SURE_OF_A_CHOICE = 0.5, 0.9  # the probability that the reader must give the answer
_ALONE = 2.0  # the margin at which one passage counts as answering by itself
_MOST_COVERED = 0.6  # of the question's words; a passage with more needs no other
_SURE_PICK = -0.01  # a log probability; it is zero where there was no choice
_RIVALS = 2  # other passages to read in place of the answer's
_POINTS_INTO_TEXT = re.compile(
    r"(?i)\b(?:(?:according to|based on|in|from) (?:the|this|these) "
    r"(?:(?:given|provided|above|following) )?(?:context|passage|paragraph|excerpt|text|document)s?"
    r"(?= ?[,?:]| (?:provided|given|above|below|what|who|which|when|where|how)\b)"
    r"|(?:mentioned|described|discussed|shown|listed) (?:above|below|here|earlier)\b"
    r"|(?-i:yesterday|tomorrow|(?:last|next|this) (?:week|month|year))\b(?! of))"
)
_FEWEST_WORDS = 3  # of content, for a clause to stand as a question
_CLAUSE_BREAK = re.compile(r"[,;] (?=[a-z]|Wh)|(?<=[a-z]{3})\. | ?[()—] ?")
_ASKS = re.compile(r"^(?:\w+ )?(?i:what|which|how)\b|^Wh|\bwhat\b")
_OPTIONS = re.compile(r"\b(?:or|between)\b")
_PRONOUN = re.compile(r"(?i)\b(?:he|she|it|they|his|her|its|their|this|these)\b")
_YES_OR_NO = (("yes",), ("no",))

Verdict = tuple[str, bool | None, str]  # a check, whether it passed or None, and why not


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
    }
    yield from (("", None, reason) for reason, holds in beyond.items() if holds)
    told = contains(question, answer) and not _is_choice(example)
    yield "nothing_given_away", not told, f"it gives away {answer!r}"


class _Case:
    """One example, and what the reader made of it."""

    def __init__(
        self, answerer: Answerer, example: Example, pool: list[Titled], finding: Finding
    ) -> None:
        self._answerer, self._example, self._pool, self._finding = answerer, example, pool, finding
        self._read = finding.reading.answer
        # The reader can underrate a short hop, so each passage counts where the selector is sure.
        self._places = finding.support(every_paragraph=_SURE_PICK < finding.pick.score < 0)

    def verdicts(self) -> Iterator[Verdict]:
        reading, answer = self._finding.reading, self._example.answer.rstrip(".")
        silent = self._answerer.abstains(self._finding)
        yield "answerable", not silent, "the context does not seem to answer it"
        least = _SURE if reading.computed else _SURE_OF_A_CHOICE
        if _is_choice(self._example) and reading.probability < least:
            yield "", None, "the reader is unsure of this comparison"
        close = agrees(self._read, answer) or contains(answer, self._read)
        whole = content_words(answer) <= set(words(self._read)) or _lacks_middle(self._read, answer)
        if close and not whole:
            yield "", None, f"the reader confirms only {self._read!r}, and the answer says more"
        yield "reads_back", agrees(self._read, answer), f"it reads back as {self._read!r}"
        rival = "other answers" if reading.probability < _SURE else self._rival()
        yield "no_rival_answer", not rival, f"the context also allows {rival}"
        shortcut = self._shortcut()
        if not shortcut and not self._is_linked():
            yield "", None, "no hidden name seems to lead from one hop to the other"
        yield "every_hop_needed", not shortcut, shortcut

    def _rival(self) -> str:
        """Another answer, which comes of reading a like passage in place of the answer's."""
        hops, place = self._finding.pick.hops, self._finding.reading.place
        if place is None or _is_choice(self._example):
            return ""
        kept = [self._pool[hop] for hop in hops if hop != hops[place[0]]]
        own = Profile.of(self._pool[hops[place[0]]]).words
        others = [p for p in self._pool if p not in kept and not _has(p, self._read)]
        others.sort(key=lambda paragraph: -len(own & Profile.of(paragraph).words))
        queries = [Query(self._example.question, (*kept, other)) for other in others[:_RIVALS]]
        for reading in self._answerer.reader.read(queries):
            is_new = reading.place and reading.place[0] == len(kept)
            if is_new and reading.margin > _ALONE and not agrees(reading.answer, self._read):
                return repr(reading.answer)
        return ""

    def _shortcut(self) -> str:
        """How the question can be answered in one hop, if it can.

        The hops are the paragraphs that support the answer or, where that is one, its sentences.
        A sentence that only says who a pronoun is does not make a hop.
        """
        pool, question = self._pool, self._example.question
        places = self._places
        numbers = list(dict.fromkeys(number for number, _ in places))
        hops, unit = [pool[number] for number in numbers], "passage"
        if len(hops) < 2:
            hops, unit = [(pool[n][0], (pool[n][1][index],)) for n, index in places], "sentence"
            if len(hops) < 2 or any(_PRONOUN.search(own) for _, (own,) in hops[1:]):
                return "one statement answers it"
        others = [p for n, p in enumerate(pool) if n not in numbers and _has(p, self._read)]
        asked, choice = Profile.of(("", (question,))), _is_choice(self._example)
        parts = [*hops, *others]
        if choice and any(asked.names <= Profile.of(part).words for part in parts):
            return f"one {unit} speaks of every option"
        holders = [] if choice else [part for part in parts if _has(part, self._read)]
        queries = [Query(question, (part,)) for part in holders]
        queries += (
            Query(f"{clause}?", (part,))
            for clause, part in product(_clauses(question), holders)
            if _covers(part, clause)
        )
        for query, reading in zip(queries, self._answerer.reader.read(queries), strict=True):
            enough = reading.margin > _ALONE or _covers(query.paragraphs[0], query.question)
            if enough and agrees(reading.answer, self._read):
                what = "it" if query.question == question else repr(query.question)
                return f"one {unit} answers {what} alone"
        return ""

    def _is_linked(self) -> bool:
        """Whether two hops share the answer, or a name that the question does not give.

        A clue that leads to nothing hidden is only padding, however hard it makes the reading.
        """
        if _is_choice(self._example):
            return True
        places, hops = self._places, []
        for number, own in groupby(places, lambda place: place[0]):
            title, sentences = self._pool[number]
            indices = {index for _, index in own}
            if _PRONOUN.match(sentences[min(indices)].lstrip()):  # the name comes before it
                indices.add(max(min(indices) - 1, 0))
            hops.append((title, tuple(sentences[index] for index in sorted(indices))))
        if len(hops) == 1:
            hops = [("", (sentence,)) for sentence in hops[0][1]]
        given = content_words(self._example.question)
        for one, other in combinations(hops, 2):
            titles = (one[0], other[0]) if one[0] != other[0] else ("", "")
            first, second = Profile.of((titles[0], one[1])), Profile.of((titles[1], other[1]))
            if (first.names & second.names) - given or (
                _has(one, self._read) and _has(other, self._read)
            ):
                return True
        return False


def _lacks_middle(read: str, name: str) -> bool:
    """Whether `read` is a person's `name` without its middle names."""
    parts = words(name)
    is_name = all(part.lstrip('"“')[:1].isupper() for part in name.split()) and "," not in name
    return is_name and len(parts) > 2 and words(read) == (parts[0], parts[-1])


def _clauses(question: str) -> list[str]:
    """The parts that ask something by themselves, where the question has more than one part."""
    parts = [part.strip() for part in _CLAUSE_BREAK.split(question.rstrip("? "))]
    asking = (p for p in parts if _ASKS.search(p) and len(content_words(p)) >= _FEWEST_WORDS)
    return list(asking) if len(parts) > 1 else []


def _covers(paragraph: Titled, question: str) -> bool:
    asked = content_words(question)
    return len(asked & Profile.of(paragraph).words) > _MOST_COVERED * len(asked)


def _is_choice(example: Example) -> bool:
    """Whether the answer is yes, no, or one of the options that the question names."""
    offered = _OPTIONS.search(example.question) and contains(example.question, example.answer)
    return bool(offered) or words(example.answer) in _YES_OR_NO


def _has(paragraph: Titled, answer: str) -> bool:
    return contains(" ".join(paragraph[1]), answer)
