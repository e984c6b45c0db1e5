"""Answering over a corpus, with the shipped models."""

import json

import pytest
from typer.testing import CliRunner

import hopsmith
from hopsmith.cli.app import app

pytestmark = pytest.mark.shipped
BORN = "Where was the director of The Salt Ledger born?"


@pytest.fixture(scope="module")
def corpus(harbour):
    return hopsmith.load_corpus(harbour)


@pytest.fixture(scope="module")
def answering(corpus):
    return hopsmith.Answering(corpus)


def test_two_hops_give_an_answer_with_verbatim_evidence_from_both(answering, corpus):
    found, texts = answering.answer(BORN), {d.source: d.text for d in corpus.documents}
    assert (found.answer, found.confidence > 0.5) == ("Olomouc", True)
    assert len({item.source for item in found.evidence}) == 2
    assert all(texts[item.source][item.start : item.end] == item.text for item in found.evidence)


@pytest.mark.parametrize("question", ["Who designed the flag of Port Averil?", "Zxqv?", "Who?"])
def test_it_says_when_the_documents_do_not(answering, question):
    assert answering.answer(question) == hopsmith.Answer(question, None)


def test_every_word_of_the_question_spreads_one_unit_of_attention(answering):
    (attention,) = answering.attention(BORN)
    assert "".join(attention.question) == BORN
    assert " Olomouc" in attention.context
    assert [sum(row) for row in attention.weights] == pytest.approx([1] * 10, abs=1e-4)


def test_a_very_long_paragraph_is_read_to_its_end():
    filler = " ".join(
        f"On day {day} the harbour was quiet, and the boats stayed in." for day in range(300)
    )
    corpus = hopsmith.load_corpus(texts=f"{filler} Idris Halloran was born in Galway.")
    found = hopsmith.answer("Where was Idris Halloran born?", corpus)
    assert (found.answer, found.evidence[-1].end) == ("Galway", len(corpus.documents[0].text))


def test_the_command_prints_json_and_writes_its_page_over_nothing(harbour, tmp_path):
    arguments = ["answer", BORN, str(harbour), "--json", "--report", str(tmp_path / "page.html")]
    assert json.loads(CliRunner().invoke(app, arguments).stdout)["answer"] == "Olomouc"
    assert "<table" in (tmp_path / "page.html").read_text(encoding="utf-8")
    assert CliRunner().invoke(app, arguments).exit_code == 2


def test_predictions_need_no_labels_and_cover_a_question_with_no_text(tmp_path):
    context = [
        ["Tide", ["Tide was directed by Ann Lee."]],
        ["Ann Lee", ["", "She is from Galway."]],
    ]
    rows = [
        {"_id": "a", "question": "Where is the director of Tide from?", "context": context},
        {"_id": "b", "question": "Where?", "context": [["Blank", [" "]]]},
    ]
    (tmp_path / "data.json").write_text(json.dumps(rows))
    result = CliRunner().invoke(app, ["predict", "answers", str(tmp_path / "data.json")])
    assert json.loads(result.stdout) == {
        "answer": {"a": "Galway", "b": ""},
        "sp": {"a": [["Tide", 0], ["Ann Lee", 1]], "b": []},
    }


def test_odd_titles_and_invisible_paragraphs_are_read_like_any_other(tmp_path):
    context = [
        [None, ["Tide was directed by Ștefan Lee."]],
        [1984, ["\u200b"]],
        ["Ștefan Lee", ["He is from Iași."]],
    ]
    rows = [
        {"question": question, "context": context}
        for question in ("Where is the director of Tide from?", "")
    ]
    (tmp_path / "data.json").write_text(json.dumps(rows))
    assert hopsmith.predict_answers(tmp_path / "data.json")["answer"] == {"1": "Iași", "2": ""}
