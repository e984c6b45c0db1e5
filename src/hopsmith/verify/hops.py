"""Whether anyone's question needs each of the hops that the reader took."""

import re
from itertools import combinations, groupby, product

from hopsmith.reader.answerer import Finding
from hopsmith.reader.decoding import Query
from hopsmith.reader.links import Profile
from hopsmith.reader.model import Reader
from hopsmith.records import Example, Titled
from hopsmith.text.names import contains, content_words, name_key, spaced, words
from hopsmith.verify.agreement import agrees

ALONE = 2.0  # the margin at which one passage counts as answering by itself
_MOST_COVERED = 0.6  # of the question's words; a passage with more needs no other
_SURE_PICK = -0.01  # a log probability
_FEWEST_WORDS = 3  # of content, for a clause to stand as a question
_CLAUSE_BREAK = re.compile(r"[,;] (?=[a-z]|Wh)|(?<=[a-z]{3})\. | ?[()—] ?")
_ASKS = re.compile(r"^(?:\w+ )?(?i:what|which|how)\b|^Wh|\bwhat\b")
_NEAR = r"(?:\S+ ){0,3}"
_PRONOUN = re.compile(r"(?i)\b(?:he|she|it|they|his|her|its|their|this|these)\b")
_YES_OR_NO = (("yes",), ("no",))


class Hops:
    """The support that a `finding` has in the `pool` of an example's passages."""

    def __init__(
        self, reader: Reader, example: Example, pool: list[Titled], finding: Finding
    ) -> None:
        self._reader, self._example, self._pool = reader, example, pool
        self._read, pick = finding.reading.answer, finding.pick
        # The reader can underrate a short hop, so each passage counts where the selector is sure.
        self._places = finding.support(every_paragraph=pick.score > _SURE_PICK and not pick.forced)

    def shortcut(self) -> str:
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
        others = [p for n, p in enumerate(pool) if n not in numbers and has(p, self._read)]
        asked, choice = Profile.of(("", (question,))), is_choice(self._example)
        parts = [*hops, *others]
        if choice and any(asked.names <= Profile.of(part).words for part in parts):
            return f"one {unit} speaks of every option"
        holders = [] if choice else [part for part in parts if has(part, self._read)]
        queries = [Query(question, (part,)) for part in holders]
        queries += (
            Query(f"{clause}?", (part,))
            for clause, part in product(_clauses(question), holders)
            if _covers(part, clause)
        )
        for query, reading in zip(queries, self._reader.read(queries), strict=True):
            enough = reading.margin > ALONE or _covers(query.paragraphs[0], query.question)
            if enough and agrees(reading.answer, self._read):
                what = "it" if query.question == question else repr(query.question)
                return f"one {unit} answers {what} alone"
        return ""

    def are_linked(self) -> bool:
        """Whether two hops share the answer, or a name that the question does not give.

        A clue that leads to nothing hidden is only padding, however hard it makes the reading.
        """
        if is_choice(self._example):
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
                has(one, self._read) and has(other, self._read)
            ):
                return True
        return False


def _clauses(question: str) -> list[str]:
    """The parts that ask something by themselves, where the question has more than one part."""
    parts = [part.strip() for part in _CLAUSE_BREAK.split(question.rstrip("? "))]
    asking = (p for p in parts if _ASKS.search(p) and len(content_words(p)) >= _FEWEST_WORDS)
    return list(asking) if len(parts) > 1 else []


def _covers(paragraph: Titled, question: str) -> bool:
    asked = content_words(question)
    return len(asked & Profile.of(paragraph).words) > _MOST_COVERED * len(asked)


def is_choice(example: Example) -> bool:
    """Whether the answer is yes, no, or one of the options that the question names."""
    name = name_key(example.answer).split()
    without_middle = name[:1] + name[1:][-1:]
    option = f"{_NEAR}(?:{'|'.join(re.escape(' '.join(own)) for own in (name, without_middle))}) "
    places = rf" {option}{_NEAR}or | (?:or|(?:between|out of)(?: .+ and)?) {option}"
    offered = re.search(places, spaced(example.question))
    return bool(offered) or words(example.answer) in _YES_OR_NO


def has(paragraph: Titled, answer: str) -> bool:
    """Whether the paragraph's own text has `answer`."""
    return contains(" ".join(paragraph[1]), answer)
