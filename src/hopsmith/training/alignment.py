"""Aligning gold multi-hop questions to chains, so that each teaches its steps.

"When was the director of Alien born?" aligns to a chain whose start is in the question, whose
bridge is not, and whose answer is the gold one. It then splits into "the director of [X]" and
"When was [X] born?". Gold questions are free text, so only the parts that come out clean are kept.
"""

import re
from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Span

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.ranking import best_steps
from hopsmith.generator.prompts import KNOWN, Brief, Task
from hopsmith.reader.windows import known_title
from hopsmith.records import Document, Example, Step
from hopsmith.text.analysis import analyse
from hopsmith.text.lexicon import CATEGORY_KINDS
from hopsmith.text.names import contains, content_words, name_key, reveals
from hopsmith.text.view import ASIDE, STAND_IN
from hopsmith.training.lessons import Lesson

_LONGEST_QUESTION, _LONGEST_PHRASE = 24, 12  # words
_STEM = 4  # letters that "director" and "directed" share
_ASKS = re.compile(r"(?:(?:In|On|At|For|To|From) wh|Wh|How)")
_CATEGORY = "|".join(CATEGORY_KINDS)


def align(example: Example, nlp: Language) -> list[Lesson]:
    """The lessons in `example`: its clue, its last step, both or neither."""
    question = " ".join(ASIDE.sub("", example.question).split())
    if "comparison" in example.type or len(question.split()) > _LONGEST_QUESTION:
        return []
    graph = EntityGraph(list(analyse(list(_documents(example)), nlp)))
    clues = (step for step in graph.steps if _is_clue(step, example, graph))
    for clue in best_steps(clues, graph, 1):
        if span := _description(question, clue, nlp):
            facts = (
                step
                for step in graph.leaving[clue.target.entity]
                if name_key(step.target.text) == name_key(example.answer) and not step.listed
            )
            parts = [(clue, Task.DESCRIBE, _describing(span))]
            parts += [(fact, Task.ASK, _asking(span)) for fact in best_steps(facts, graph, 1)]
            return [
                Lesson(Brief.of(s), task, text) for s, task, text in parts if _is_clean(text, s)
            ]
    return []


def _documents(example: Example) -> Iterator[Document]:
    """Each gold paragraph up to its last supporting sentence. A title like "#1" is no title."""
    for title, sentences in example.context:
        if used := [index for source, index in example.supporting_facts if source == title]:
            text = " ".join(sentence.strip() for sentence in sentences[: max(used) + 1])
            yield Document.from_paragraphs(title, [text], title=known_title(title))


def _is_clue(step: Step, example: Example, graph: EntityGraph) -> bool:
    """Whether `step` leads from a name in the question to a hidden entity in both paragraphs."""
    start, bridge = step.known.entity, step.target.entity
    return (
        start.kind.is_named
        and bridge.kind.is_named
        and len(graph.sources[bridge]) > 1
        and not step.listed
        and contains(example.question, start.name)
        and not reveals(f"{example.question} {example.answer}", bridge.name)
    )


def _description(question: str, clue: Step, nlp: Language) -> Span | None:
    """The noun phrase around the start's name, if it speaks of the clue's relation."""
    name = re.escape(clue.known.entity.name)
    pattern = rf"(?:\bthe )?(?:\b(?:{_CATEGORY}),? )?[\"“]?{name}[\"”]?"
    doc = nlp(re.sub(pattern, STAND_IN, question, flags=re.IGNORECASE))
    nouns = (a for token in doc if token.text == STAND_IN for a in token.ancestors)
    noun = next((token for token in nouns if token.pos_ == "NOUN"), None)
    if noun is None:
        return None
    last = (
        noun.right_edge
    )  # parsers take the "born" of "When was ... born?" to be part of the phrase
    is_stranded = last.tag_ in ("VBN", "VBD", "VB") and last.nbor(-1).text == STAND_IN
    is_stranded &= not any(token.dep_ == "nsubj" and token.head == last for token in noun.subtree)
    span = doc[noun.left_edge.i : last.i + 1 - is_stranded]
    stems = {word[:_STEM] for word in content_words(clue.relation)}
    return span if any(word[:_STEM] in stems for word in content_words(span.text)) else None


def _describing(span: Span) -> str:
    text = re.sub(rf"^{STAND_IN} ?['’]s (.+)", rf"the \1 of {STAND_IN}", span.text.rstrip(" ,"))
    text = text[0].lower() + text[1:]
    return text.replace(STAND_IN, KNOWN) if text.startswith("the ") else ""


def _asking(span: Span) -> str:
    before, after = span.doc[: span.start], span.doc[span.end :]
    text = f"{before.text} {KNOWN} {after.text}".rstrip("?. ") + "?"
    inverted = any(token.pos_ in ("AUX", "VERB") for token in before)
    return text if inverted and _ASKS.match(text) and len(content_words(text)) > 1 else ""


def _is_clean(phrase: str, step: Step) -> bool:
    """Whether `phrase` is short, and has no name or number that would teach the model to invent."""
    if phrase.count(KNOWN) != 1 or len(phrase.split()) > _LONGEST_PHRASE:
        return False
    if re.search(r"[,\"'’]|\b(?:did|does) \[X\]\?|\d \[X\]| wh(?:at|ich) \w+\?", phrase):
        return False
    specific = (word for word in phrase.split()[1:] if KNOWN not in word and not word.islower())
    return all(contains(step.sentence.text, word) for word in specific)
