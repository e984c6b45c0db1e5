"""Reading labelled questions in the shapes that people have them in."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, chain
from os import PathLike
from pathlib import Path
from typing import Any

from hopsmith.corpus.rows import json_rows
from hopsmith.corpus.sentences import split_sentences
from hopsmith.corpus.titles import free_title
from hopsmith.records import SINGLE, Example, HopsmithError

_HOP_MARK = re.compile(r"\A<\d+-hop>\s*")  # ragas opens each chunk with one
_TEST_SETS = (  # the question's field, the answer's, then those that may hold the context
    ("user_input", "reference", "reference_contexts", "retrieved_contexts"),
    ("input", "expected_output", "context", "retrieval_context"),
)
_sentences = lru_cache(maxsize=1)(split_sentences)  # SQuAD asks several questions of a paragraph

type Row = dict[str, Any]
type Examples = str | PathLike[str] | Iterable[Example]


def read_examples(path: str | PathLike[str]) -> list[Example]:
    """Read HotpotQA, 2WikiMultiHopQA, MuSiQue or SQuAD: official files, or Hugging Face's rows.

    Hopsmith's own records, and the test sets of ragas and deepeval, are read too. Blank sentences
    keep their index, and a supporting fact that points at no sentence is kept as it is. An
    unanswerable question has an empty answer.
    """
    return [example for _, example in read_labelled(path)]


def read_labelled(path: str | PathLike[str], *, unasked: bool = False) -> list[tuple[Row, Example]]:
    """Each question's own row, and its example. SQuAD's nested questions become flat rows.

    With `unasked`, a row in HotpotQA's shape may lack its question.
    """
    pairs: list[tuple[Row, Example]] = []
    for item in read_rows(path):
        try:
            for row in _flat(item):
                blank = {"question": ""} if unasked and "answer" in row else {}
                example = _example(blank | row, len(pairs) + 1)
                if not isinstance(example.question, str):
                    raise TypeError("a question must be a string")
                texts = (example.question, example.answer, *chain(*(p[1] for p in example.context)))
                "".join(texts).encode()  # JSON can spell half of a surrogate pair
                pairs.append((row, example))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            cause = f"has no field {error}" if isinstance(error, KeyError) else "is malformed"
            raise HopsmithError(
                f"{path}: record {len(pairs) + 1} {cause}. Expected the shape of HotpotQA, "
                "2WikiMultiHopQA, MuSiQue, SQuAD, ragas or deepeval."
            ) from error
    if not pairs:
        raise HopsmithError(f"{path} holds no questions. Check that it was written in full.")
    return pairs


def as_examples(data: Examples, *, unasked: bool = False) -> list[Example]:
    """The examples themselves, whether they come as a file or as objects. Their ids must differ."""
    if isinstance(data, str | PathLike):
        data = (example for _, example in read_labelled(data, unasked=unasked))
    examples = list(data)
    for key, uses in Counter(example.id for example in examples).most_common(1):
        if uses > 1:
            raise HopsmithError(f"{uses} questions have the id {key!r}. Give each its own.")
    return examples


def read_rows(path: str | PathLike[str]) -> Iterator[Any]:
    """The items of a JSON array, the lines of a JSON Lines file, or a file's one object."""
    try:
        data = Path(path).read_bytes()
        yield from json_rows(data.decode(json.detect_encoding(data)))
    except OSError as error:
        raise HopsmithError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise HopsmithError(f"{path} is not Unicode text. Save it as UTF-8.") from error
    except HopsmithError as error:
        raise HopsmithError(f"{path}: {error}.") from error


def _flat(row: Row) -> Iterator[Row]:
    if "question" not in row and "data" in row:
        for item in row["data"]:
            yield from _flat(item)
    elif "question" not in row and "paragraphs" in row:  # an article of SQuAD
        for paragraph in row["paragraphs"]:
            place = {"title": row.get("title"), "context": paragraph["context"]}
            yield from (place | qa for qa in paragraph["qas"])
    else:
        yield row


def _example(row: Row, number: int) -> Example:
    if "question" not in row:
        for question, answer, *contexts in _TEST_SETS:
            if question in row:
                texts: Any = next(filter(None, map(row.get, contexts)), [])
                return _test_case(str(number), row[question], row.get(answer), texts)
    row = {"id": number} | row
    if "paragraphs" in row:
        return _musique(row)
    return _squad(row) if isinstance(row["context"], str) else _hotpot(row)


def _test_case(key: str, question: str, answer: Any, texts: str | list[str]) -> Example:
    """Its chunks have no titles, and deepeval's JSON Lines join them with a pipe."""
    chunks = (_HOP_MARK.sub("", t) for t in (texts.split("|") if isinstance(texts, str) else texts))
    context = tuple((f"#{number}", split_sentences(text)) for number, text in enumerate(chunks, 1))
    return Example(key, question, _answer({"answer": answer}), "", (), context)


def _hotpot(row: Row) -> Example:
    facts = _pairs(row.get("supporting_facts") or [], "sent_id")
    context = _pairs(row["context"], "sentences")
    for _, sentences in context:
        if not isinstance(sentences, list) or not all(isinstance(s, str) for s in sentences):
            raise TypeError("a paragraph must be a list of sentences")
    return Example(
        id=_id(row),
        question=row["question"],
        answer=_answer(row),
        type=row.get("type") or "",
        supporting_facts=tuple((title, int(index)) for title, index in facts),
        context=tuple((title, tuple(sentences)) for title, sentences in context),
    )


def _musique(row: Row) -> Example:
    """MuSiQue marks whole paragraphs as support, and may give several of them one title."""
    answerable = row.get("answerable") is not False
    context: dict[str, tuple[str, ...]] = {}
    facts: list[tuple[str, int]] = []
    for paragraph in row["paragraphs"]:
        title = free_title(_title(paragraph["title"]), context)
        context[title] = split_sentences(paragraph["paragraph_text"])
        if answerable and paragraph.get("is_supporting"):
            facts += ((title, index) for index in range(len(context[title])))
    answer = _answer(row) if answerable else ""
    others = tuple(map(str, row.get("answer_aliases") or ())) if answerable else ()
    paragraphs = tuple(context.items())
    return Example(
        _id(row), row["question"], answer, "", tuple(facts), paragraphs, other_answers=others
    )


def _squad(row: Row) -> Example:
    """The support is the sentences that the first answer lies in."""
    title, sentences = str(row.get("title") or "#1").replace("_", " "), _sentences(row["context"])
    answers = row.get("answers") or []
    if isinstance(answers, dict):
        spans = list(zip(answers["text"], answers["answer_start"], strict=True))
    else:
        spans = [(answer["text"], answer["answer_start"]) for answer in answers]
    answer, start = spans[0] if spans else (_answer(row), row["context"].find(_answer(row)))
    facts = tuple(
        (title, index)
        for index, end in enumerate(accumulate(map(len, sentences)))
        if int(start) < end and end - len(sentences[index]) < int(start) + len(answer)
    )
    others = tuple(dict.fromkeys(text for text, _ in spans if text != answer))
    context = ((title, sentences),)
    return Example(_id(row), row["question"], answer, SINGLE, facts, context, other_answers=others)


def _id(row: Row) -> str:
    return str(row["_id"] if "_id" in row else row["id"])


def _answer(row: Row) -> str:
    answer = row.get("answer")
    if isinstance(answer, dict | list):
        raise TypeError("an answer must be one string")
    return "" if answer is None else str(answer)


def _pairs(value: Any, column: str) -> list[Any]:
    """Pairs of a title and something, from a list of them or from Hugging Face's parallel lists."""
    if isinstance(value, dict):
        values = value[column] if "content" not in value else value["content"]
        value = zip(value["title"], values, strict=True)
    return [(_title(title), item) for title, item in value]


def _title(title: Any) -> str:
    return "" if title is None else str(title)
