"""The official scores, on worked cases."""

import json

import pytest
from reading_samples import ROWS
from typer.testing import CliRunner

from hopsmith import Example, HopsmithError, evaluate_answers
from hopsmith.cli.app import app
from hopsmith.metrics.answers import answer_match
from hopsmith.metrics.intervals import Score


@pytest.mark.parametrize(
    ("predicted", "gold", "kind", "exact", "f1"),
    [
        ("The  Salt-Ledger!", ["saltledger"], "bridge", 1, 1),
        ("Port Averil harbour", ["Port Averil"], "bridge", 0, 0.8),
        ("3.5", ["35"], "bridge", 1, 1),
        ("“Tide”", ["Tide"], "bridge", 0, 0),
        ("yes it is", ["yes"], "comparison", 0, 0),
        ("yes it is", ["yes"], "single", 0, 0.5),
        ("Lee", ["Ann Lee", "Lee"], "single", 1, 1),
        ("", [""], "single", 1, 1),
    ],
)
def test_an_answers_score(predicted, gold, kind, exact, f1):
    example = Example("1", "?", gold[0], kind, (), (), other_answers=tuple(gold[1:]))
    match = answer_match(predicted, example)
    assert (match.exact, match.f1) == pytest.approx((exact, f1))


def test_joint_scores_multiply_and_a_missing_prediction_scores_nothing(questions, tmp_path):
    predictions = {
        "answer": {"a": "Galway city", "b": "Port Averil"},
        "sp": {"a": [["Tide", 2]], "b": ROWS[1]["supporting_facts"]},
    }
    (tmp_path / "p.json").write_text(json.dumps(predictions, indent=1), encoding="utf-16")
    arguments = ["evaluate", "answers", str(questions), str(tmp_path / "p.json"), "--json"]
    result = json.loads(CliRunner().invoke(app, arguments).stdout)
    values = {name: score["value"] for name, score in result["scores"].items()}
    assert (result["questions"], result["missing"]) == (3, 1)
    assert values["answer_f1"] == values["support_f1"] == round(100 * (2 / 3 + 1) / 3, 2)
    assert (values["joint_em"], values["joint_f1"]) == (33.33, 50.0)


def test_the_interval_is_close_to_the_normal_one():
    score = Score.of([0, 1] * 200)
    assert (score.low, score.value, score.high) == pytest.approx((45.1, 50, 54.9), abs=0.7)


@pytest.mark.parametrize(
    ("predictions", "message"),
    [({"x": "Galway"}, "No prediction"), ({"a": 3}, "known shape"), ([], "known shape")],
)
def test_bad_predictions_are_named(questions, predictions, message):
    with pytest.raises(HopsmithError, match=message):
        evaluate_answers(questions, predictions)
