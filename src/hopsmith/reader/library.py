"""Finding a question's paragraphs among a whole corpus, hop by hop."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from hopsmith.corpus.retrieval import PassageIndex
from hopsmith.corpus.sentences import split_sentences
from hopsmith.reader.links import Profile
from hopsmith.reader.pieces import pieces
from hopsmith.reader.selector import MOST_HOPS, Pick, Seen, Selector
from hopsmith.records import Document, Passage, Sentence, Titled
from hopsmith.text.names import name_key, split_title

_FIRST, _ONWARD, _NAMED = 8, 3, 4  # passages: for the question, by search from a hop, by title
_LONGEST_TITLE = 8  # words
_LIKELY = math.log(0.1)
_SHORT = 900  # characters; such a passage needs no cutting


@dataclass(frozen=True, slots=True)
class Piece:
    """A passage, or some of the sentences of a very long one."""

    sentences: tuple[Sentence, ...]

    @property
    def titled(self) -> Titled:
        """The piece as the networks take it."""
        return self.sentences[0].passage.title, tuple(s.text for s in self.sentences)


class Library:
    """The passages of a corpus, by their words and by the subject of their document."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._pieces: dict[Passage, Piece] = {}
        self._openings: dict[str, list[Passage]] = defaultdict(list)
        parts: list[Passage] = []
        for document in documents:
            own = [part for passage in document.passages for part in self._parts(passage)]
            self._openings[name_key(split_title(document.title)[0])] += own[:1]
            parts += own
        self._index = PassageIndex(parts)

    def gather(self, question: str, selector: Selector) -> tuple[list[Piece], list[Pick]]:
        """The pieces that were looked at, and the likeliest sets of them.

        Each round searches on from the paragraphs that the selector picked in the last.
        """
        asked = Profile.of(("", (question,)))
        new = [*self._index.search(question, _FIRST), *self._named(asked, asked)]
        pool: dict[Passage, Piece] = {}
        seen: list[Seen] = []
        picks: list[Pick] = []
        followed: set[int] = set()
        for _ in range(MOST_HOPS):
            added = {part: self._piece(part) for part in new if part not in pool}
            if not added:
                break
            pool |= added
            seen += selector.look([(question, [piece.titled for piece in added.values()])])[0]
            picks = selector.picks(question, seen)
            likely = [picks[0], *(pick for pick in picks[1:] if pick.score > _LIKELY)]
            hops = sorted({hop for pick in likely for hop in pick.hops} - followed)
            followed.update(hops)
            new = [part for hop in hops for part in self._onward(asked, seen[hop].profile)]
        return list(pool.values()), picks

    def _onward(self, question: Profile, hop: Profile) -> Iterator[Passage]:
        """Passages that share a name with `hop`, and have what the question still lacks."""
        lacking, names = question.words - hop.words, hop.names - question.words
        yield from self._index.join(lacking or question.words, names, _ONWARD + 1)
        yield from self._named(hop, question)

    def _named(self, text: Profile, question: Profile) -> list[Passage]:
        """The openings of the documents that `text` names. Those nearest the question are first."""
        spelt = text.phrases.split()
        runs = (
            " ".join(spelt[start : start + length])
            for start in range(len(spelt))
            for length in range(1, _LONGEST_TITLE + 1)
            if not text.names.isdisjoint(spelt[start : start + length])
        )
        named = [
            p
            for run in dict.fromkeys(runs)
            if run != text.subject
            for p in self._openings.get(run, ())
        ]
        return self._index.rank(question.words, named)[:_NAMED]

    def _parts(self, passage: Passage) -> Iterator[Passage]:
        if len(passage.text) <= _SHORT and any(map(str.isalnum, passage.text)):
            yield passage
            return
        sentences = _sentences(passage)
        for run in pieces([sentence.text for sentence in sentences]):
            start, end = sentences[run[0]].start, sentences[run[-1]].end
            part = Passage(passage.source, start, passage.slice(start, end), passage.title)
            self._pieces[part] = Piece(sentences[run.start : run.stop])
            yield part

    def _piece(self, part: Passage) -> Piece:
        return self._pieces.get(part) or Piece(_sentences(part))


def _sentences(passage: Passage) -> tuple[Sentence, ...]:
    found, start = [], passage.start
    for index, text in enumerate(split_sentences(passage.text)):
        first = start + len(text) - len(text.lstrip())
        found.append(Sentence(passage, index, first, first + len(text.strip())))
        start += len(text)
    return tuple(found)
