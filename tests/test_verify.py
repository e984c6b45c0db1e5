"""Checking other tools' questions, with the shipped models."""

import json
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from hopsmith import verify_questions
from hopsmith.cli.app import app
from hopsmith.verify.hops import is_choice

pytestmark = pytest.mark.shipped
CHUNKS = [
    "Winter Ferry is a 1994 drama film directed by Idris Halloran. It was shot in Cork.",
    "Idris Halloran is an Irish film-maker and painter. He was born in Galway in 1951.",
]
ASKED = "In which city was the director of Winter Ferry born?"
ESSAY = "He was born in a town on the west coast, which shaped all of the work that he did later."
CASES = [  # question, answer, chunks; the verdict, and the check that fails
    (ASKED, "Galway", CHUNKS, True, None),
    (ASKED, "Cork", CHUNKS, False, "reads_back"),
    (ASKED, "Galway, Texas", CHUNKS, None, None),
    (ASKED, "Galway", CHUNKS[:1], False, "answerable"),
    ("In which city was Idris Halloran born?", "Galway", CHUNKS, False, "every_hop_needed"),
    ("According to the context, who made it?", "Idris Halloran", CHUNKS, False, "stands_alone"),
    ("Which city like Galway bore the director?", "Galway", CHUNKS, False, "nothing_given_away"),
    (ASKED * 20, "Galway", CHUNKS, None, None),
    ("Is the director of Winter Ferry Irish?", "Yes, from Mars", CHUNKS, None, None),
    (ASKED, ESSAY, CHUNKS, None, None),
    (ASKED, None, CHUNKS, None, None),
    (ASKED, "Galway", [], None, None),
]


def test_a_ragas_set_comes_back_whole_with_a_verdict_on_each_question(tmp_path):
    rows = [
        {"user_input": question, "reference": answer, "reference_contexts": chunks, "own": [1]}
        for question, answer, chunks, *_ in CASES
    ]
    (tmp_path / "set.jsonl").write_text("\n".join(map(json.dumps, rows)))
    checked = list(verify_questions(tmp_path / "set.jsonl"))
    verdicts = [row.pop("checks") for row in checked]
    assert checked == rows
    for checks, (*_, verified, failed) in zip(verdicts, CASES, strict=True):
        assert checks.pop("verified") is verified, checks
        assert (checks.pop("reason") is None) == bool(verified)
        assert [name for name, passed in checks.items() if not passed] == [failed] * bool(failed)


def test_a_needless_clue_does_not_make_a_second_hop(tmp_path):
    context = ["The Averil Bridge was opened in 1932.", "Port Averil is twinned with Brest."]
    asked = "In what year was the Averil Bridge opened, in the town that is twinned with Brest?"
    (tmp_path / "set.json").write_text(
        json.dumps([{"input": asked, "expected_output": "1932", "context": context}])
    )
    (row,) = verify_questions(tmp_path / "set.json")
    assert row["checks"]["verified"] is False


@pytest.mark.parametrize(
    "asked",
    [
        "In what year was the older of Idris Halloran and Ruth Okonedo born?",
        "Between Idris Halloran and Ruth Okonedo, when was the one who came first born?",
        "When was the one who was born first, Idris Halloran or Ruth Okonedo, born?",
    ],
)
def test_the_value_of_a_comparisons_loser_is_never_verified(tmp_path, asked):
    context = [CHUNKS[1], "Ruth Okonedo is a painter. She was born in Galway in 1960."]
    row = {"input": asked, "expected_output": "1960", "context": context}
    (tmp_path / "set.json").write_text(json.dumps([row]))
    (checked,) = verify_questions(tmp_path / "set.json")
    assert checked["checks"]["verified"] is None
    assert "comparison" in checked["checks"]["reason"]


def test_neither_of_two_rival_answers_is_verified(tmp_path):
    context = [*CHUNKS, "The film-maker Idris Halloran was born in Dublin."]
    rows = [
        {"input": ASKED, "expected_output": a, "context": context} for a in ("Galway", "Dublin")
    ]
    (tmp_path / "set.json").write_text(json.dumps(rows))
    assert [row["checks"]["verified"] for row in verify_questions(tmp_path / "set.json")] == [
        False
    ] * 2


def test_the_command_keeps_an_earlier_verdict_and_never_replaces_its_input(tmp_path):
    golden = {"input": ASKED, "expected_output": "Galway", "context": CHUNKS}
    data, output = tmp_path / "goldens.json", tmp_path / "checked.jsonl"
    data.write_text(json.dumps([golden | {"checks": {"verified": False}}, golden | {"checks": 7}]))
    result = CliRunner().invoke(app, ["verify", str(data), "-o", str(output)])
    assert "verified 1" in result.stderr
    rejected, other = map(json.loads, output.read_text().splitlines())
    assert rejected["checks"] == {"verified": False}
    assert (other["checks"]["verified"], other["earlier_checks"]) == (True, 7)
    assert (
        CliRunner().invoke(app, ["verify", str(data), "-o", str(data), "--overwrite"]).exit_code
        == 2
    )


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which is longer, the Danube or the Rhine?", True),
        ("Between the Rhine and the Danube, which is longer?", True),
        ("Which is longer out of the Rhine and the Danube?", True),
        ("Which river runs between Buda and Pest, the two old towns on the Danube?", False),
    ],
)
def test_only_an_option_may_stand_in_its_question(question, expected):
    assert is_choice(SimpleNamespace(question=question, answer="Danube")) is expected
