"""From documents to their sentences, mentions and facts."""

from collections.abc import Iterator, Sequence
from itertools import islice

from spacy.language import Language
from spacy.tokens import Doc, Span

from hopsmith.records import Analysis, Document, Fact, Mention, Sentence
from hopsmith.runtime.cache import Cache
from hopsmith.text.coreference import Resolver
from hopsmith.text.lifespans import lifespan_facts
from hopsmith.text.parsing import parse
from hopsmith.text.relations import Relations
from hopsmith.text.spans import find_spans
from hopsmith.text.topic import find_topic
from hopsmith.text.view import View, Viewer

_LONGEST_SENTENCE = 70  # tokens; the parse of a longer one is rarely right


def analyse(
    documents: Sequence[Document], nlp: Language, cache: Cache | None = None
) -> Iterator[Analysis]:
    """Parse each document. The titles of all of them help to find the names in each."""
    viewer = Viewer(nlp, (document.title for document in documents))
    views = (viewer(passage) for document in documents for passage in document.passages)
    parsed = parse(views, nlp, cache)
    for document in documents:
        yield _analyse(document, islice(parsed, len(document.passages)))


def _analyse(document: Document, views: Iterator[View]) -> Analysis:
    sentences: list[Sentence] = []
    mentions: list[Mention] = []
    facts: list[Fact] = []
    resolver = None
    for view in views:
        found = find_spans(view) if view.doc else []
        resolver = resolver or Resolver(find_topic(view, found))
        quoted = _direct_speech(view.doc)
        for span, sentence in _sentences(view):
            by_head = resolver.resolve(view, span, sentence, found, quoted)
            sentences.append(sentence)
            mentions += by_head.values()
            if _may_state_facts(span):
                facts += Relations(view, span, sentence, by_head).facts(quoted)
                facts += (fact for person in by_head.values() for fact in lifespan_facts(person))
    return Analysis(document, tuple(sentences), tuple(mentions), tuple(facts))


def _may_state_facts(sentence: Span) -> bool:
    """False of a question, and of a sentence that is very long or mostly in another script."""
    latin = sum(token.text[0].isascii() and token.is_alpha for token in sentence)
    return len(sentence) <= min(_LONGEST_SENTENCE, 2 * latin) and sentence[-1].text != "?"


def _sentences(view: View) -> Iterator[tuple[Span, Sentence]]:
    """The sentences of a passage. Together they cover it, with the brackets that the view hid."""
    passage, spans = view.passage, list(view.doc.sents)
    starts = [passage.start, *(view.bounds[span.start][0] for span in spans[1:])]
    ends = [*starts[1:], passage.start + len(passage.text)]
    for index, (span, start, end) in enumerate(zip(spans, starts, ends, strict=False)):
        yield span, Sentence(passage, index, start, start + len(passage.slice(start, end).rstrip()))


def _direct_speech(doc: Doc) -> set[int]:
    """The tokens between double quotation marks. What a speaker says is not the document's fact."""
    inside, tokens = False, set()
    for token in doc:
        if token.text in ('"', "“", "”"):
            inside = token.text == "“" or (token.text == '"' and not inside)
        elif inside:
            tokens.add(token.i)
    return {index for index in tokens if not tokens.isdisjoint((index - 1, index + 1))}
