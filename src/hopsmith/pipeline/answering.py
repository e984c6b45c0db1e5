"""A question and documents in, an answer with its supporting sentences out."""

from pathlib import Path

from hopsmith.corpus.files import Corpus, Paths, load_corpus
from hopsmith.reader.answerer import Answerer, Finding
from hopsmith.reader.attention import attention
from hopsmith.reader.library import Library, Piece
from hopsmith.reader.pieces import is_askable
from hopsmith.records import Answer, Attention, Evidence, HopsmithError


class Answering:
    """Documents and models, loaded once for many questions. The arguments are those of `answer`."""

    def __init__(
        self,
        documents: Paths | Corpus,
        *,
        reader: str | Path | None = None,
        selector: str | Path | None = None,
    ) -> None:
        corpus = documents if isinstance(documents, Corpus) else load_corpus(documents)
        self._library = Library(corpus.documents)
        self._answerer = Answerer.load(reader, selector)

    def answer(self, question: str) -> Answer:
        """The answer, which is None where the documents seem not to say."""
        pool, finding = self._find(question)
        if finding is None or self._answerer.abstains(finding):
            return Answer(question, None)
        places = self._answerer.support(finding)
        sentences = dict.fromkeys(pool[number].sentences[index] for number, index in places)
        confidence = self._answerer.reader.calibration.confidence(finding.probability)
        if finding.reading.place is None:  # the fit lifts a span, whose edges share its chance
            confidence = min(confidence, finding.probability)
        evidence = tuple(map(Evidence.from_sentence, sentences))
        return Answer(question, finding.reading.answer, round(confidence, 2), evidence)

    def attention(self, question: str) -> list[Attention]:
        """The reader's attention over the paragraphs that it read, one item for each window."""
        _, finding = self._find(question)
        return attention(self._answerer.reader, finding.query) if finding else []

    def _find(self, question: str) -> tuple[list[Piece], Finding | None]:
        if not is_askable(question):
            raise HopsmithError("A question must have words, and no more than 700 bytes.")
        pool, picks = self._library.gather(question, self._answerer.selector)
        paragraphs = [piece.titled for piece in pool]
        return pool, self._answerer.read([(question, paragraphs)], [picks])[0] if picks else None


def answer(
    question: str,
    documents: Paths | Corpus,
    *,
    reader: str | Path | None = None,
    selector: str | Path | None = None,
) -> Answer:
    """Answer a question from documents, or say that they do not hold the answer.

    Args:
        question: A question in English whose answer is a name, a value, a short phrase, yes or no.
        documents: Files and folders, or a corpus that is already loaded.
        reader: A folder from `train_reader`, in place of the shipped model.
        selector: A folder from `train_selector`, in place of the shipped model.

    Raises:
        HopsmithError: if the input is bad, or a model cannot be had.
    """
    return Answering(documents, reader=reader, selector=selector).answer(question)
