"""Labelled questions in each of the shapes that they are published in."""

import json
from dataclasses import replace

import pytest

from hopsmith import Example, HopsmithError, read_examples

SENTENCES = ["Dr. M. Kovar is a painter.", " She was born in Port Averil."]
QUESTION = "Where was Kovar born?"
EXAMPLE = Example(
    "q1", QUESTION, "Port Averil", "", (("Marta Kovar", 1),), (("Marta Kovar", tuple(SENTENCES)),)
)
CONTEXT = "".join(SENTENCES)
START = CONTEXT.index("Port")
COMMON = {"id": "q1", "question": QUESTION}
HOTPOT = {
    "_id": "q1",
    "question": QUESTION,
    "answer": "Port Averil",
    "supporting_facts": [["Marta Kovar", 1]],
    "context": [["Marta Kovar", SENTENCES]],
}
HOTPOT_ROW = COMMON | {
    "answer": "Port Averil",
    "supporting_facts": {"title": ["Marta Kovar"], "sent_id": [1]},
    "context": {"title": ["Marta Kovar"], "sentences": [SENTENCES]},
}
TWO_WIKI_ROW = HOTPOT_ROW | {"context": {"title": ["Marta Kovar"], "content": [SENTENCES]}}
SQUAD_ROW = COMMON | {
    "title": "Marta_Kovar",
    "context": CONTEXT,
    "answers": {"text": ["Port Averil"], "answer_start": [START]},
}


def squad(answers):
    paragraph = {"context": CONTEXT, "qas": [COMMON | {"answers": answers}]}
    return {"version": "2", "data": [{"title": "Marta_Kovar", "paragraphs": [paragraph]}]}


@pytest.fixture
def read(tmp_path):
    def read(content, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        (tmp_path / "data.json").write_text(text, encoding=encoding)
        return read_examples(tmp_path / "data.json")

    return read


@pytest.mark.parametrize(
    "row",
    [
        HOTPOT,
        HOTPOT_ROW,
        TWO_WIKI_ROW,
        SQUAD_ROW,
        squad([{"text": "Port Averil", "answer_start": START}]),
    ],
)
def test_every_shape_reads_alike(read, row):
    expected = replace(EXAMPLE, type="single") if "answer" not in row else EXAMPLE
    assert read(row) == read([row], "utf-8-sig") == [expected]
    assert read(f"{json.dumps(row)}\n\n{json.dumps(row)}\n", "utf-16") == [expected] * 2


def test_blank_sentences_and_stray_facts_keep_their_index(read):
    row = HOTPOT | {"context": [["A", ["", " ", "It is."]]], "supporting_facts": [["A", 902]]}
    (example,) = read(row)
    assert example.context == (("A", ("", " ", "It is.")),)
    assert example.supporting_facts == (("A", 902),)


def test_musique_supports_whole_paragraphs_under_titles_of_their_own(read):
    paragraphs = [
        {"title": "Kovar", "paragraph_text": "It is a name.", "is_supporting": False},
        {"title": "Kovar", "paragraph_text": CONTEXT, "is_supporting": True},
    ]
    row = COMMON | {"answer": "Port Averil", "paragraphs": paragraphs}
    (example,) = read(row)
    assert example.answer == "Port Averil"
    assert example.context == (("Kovar", ("It is a name.",)), ("Kovar (2)", tuple(SENTENCES)))
    assert example.supporting_facts == (("Kovar (2)", 0), ("Kovar (2)", 1))
    assert read(row | {"answerable": False}) == [replace(example, answer="", supporting_facts=())]


def test_an_unanswerable_squad_question_has_no_answer(read):
    assert read(squad([])) == [replace(EXAMPLE, answer="", type="single", supporting_facts=())]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([HOTPOT, COMMON], "record 2 has no field 'context'"),
        (HOTPOT | {"context": [["A", "It is."]]}, "record 1 is malformed"),
        (HOTPOT | {"question": None}, "record 1 is malformed"),
        ("", "holds no questions"),
        ([3], "record 1 is malformed"),
        (f"{json.dumps(HOTPOT)}\n{{", "line 2 is not valid JSON"),
    ],
)
def test_a_bad_record_is_named(read, content, message):
    with pytest.raises(HopsmithError, match=message):
        read(content)


@pytest.mark.parametrize(
    "row",
    [
        {
            "user_input": QUESTION,
            "reference": "A",
            "reference_contexts": [f"<1-hop>\n\n{CONTEXT}", "B."],
        },
        {"input": QUESTION, "expected_output": "A", "context": [CONTEXT, "B."]},
        {
            "input": QUESTION,
            "expected_output": "A",
            "context": None,
            "retrieval_context": f"{CONTEXT}|B.",
        },
    ],
)
def test_ragas_and_deepeval_sets_read_alike(read, row):
    context = (("#1", tuple(SENTENCES)), ("#2", ("B.",)))
    assert read([row, row]) == [Example(key, QUESTION, "A", "", (), context) for key in "12"]


def test_squad_keeps_every_right_answer(read):
    answers = [{"text": text, "answer_start": START} for text in ("Port Averil", "Port", "Port")]
    assert read(squad(answers))[0].other_answers == ("Port",)
