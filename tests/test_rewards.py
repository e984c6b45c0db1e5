import shutil

import pytest
import torch
from sacrebleu import corpus_bleu

from hopsmith import Example, HopsmithError, evaluate_questions
from hopsmith.metrics.overlap import answerability, q_bleu
from hopsmith.reader.answerer import Answerer
from hopsmith.reader.vectors import PieceVectors
from hopsmith.runtime.weights import DISTILGPT2, BaseModel
from hopsmith.training.reinforcement import MixedLoss, QuestionLesson
from hopsmith.training.rewards import Checked, Fluency, Semantics


def gold(question, key="1"):
    return Example(key, question, "", "", (), ())


class Dice(torch.nn.Module):
    """A policy whose questions are one of three letters."""

    def __init__(self):
        super().__init__()
        self.logits = torch.nn.Parameter(torch.zeros(3))

    def forward(self, asks, questions):
        chosen = self.logits.log_softmax(0)[list(map("abc".index, questions))]
        return chosen, torch.ones(len(asks))

    def sample(self, asks):
        return ["abc"[n] for n in self.logits.softmax(0).multinomial(len(asks), True)]


@pytest.mark.parametrize(("gamma", "likeliest"), [(1.0, "c"), (0.0, "a")])
def test_the_policy_gradient_raises_a_reward_that_the_labels_do_not(gamma, likeliest):
    torch.manual_seed(0)
    dice = Dice()
    loss = MixedLoss(dice.sample, {lambda drawn, _: [q == "c" for q in drawn]: 1.0}, gamma, 4)
    optimizer = torch.optim.SGD(dice.parameters(), 0.5)
    for _ in range(60):
        optimizer.zero_grad()
        loss(dice, [QuestionLesson(None, gold("a"))] * 2).backward()
        optimizer.step()
    assert dice.logits.softmax(0)["abc".index(likeliest)] > 0.9


def test_a_rewards_scale_and_an_examples_ease_do_not_count():
    def advantages(values):
        return MixedLoss(None, {lambda *_: values: 1.0}, 0.4, 2).advantages("abcd", [])

    assert torch.allclose(advantages([0, 1, 0, 2]), advantages([500, 600, 0, 200]), atol=1e-4)
    assert not advantages([3, 3, 7, 7]).any()


def test_q_bleu_on_worked_cases():
    wanted = "Who directed the film Alien?"
    assert q_bleu(wanted, wanted) == pytest.approx(1)
    assert q_bleu("", wanted) == 0
    assert answerability("Who directed the film Jaws?", wanted) == pytest.approx(1 - 0.41)
    assert answerability("What directed the film Alien?", wanted) == pytest.approx(1 - 0.20)
    precision, recall = 0.41 + 0.36 + 0.20, 0.41 + 0.36 / 2 + 0.20
    harmonic = 2 * precision * recall / (precision + recall)
    assert answerability("Who directed Alien?", wanted) == pytest.approx(harmonic)


def test_word_movers_distance_on_worked_cases(tiny_bert):
    base = BaseModel(str(tiny_bert))
    distance = torch.dist(*PieceVectors(base)(["film", "novel"])).item()
    rewards = Semantics(base)(["born film", "novel born"], [gold("film born")] * 2)
    assert rewards == pytest.approx([0, -distance / 2 / 2], abs=1e-5)


@pytest.mark.shipped
def test_fluency_prefers_english_whatever_its_batch():
    texts, fluency = (
        ["Who directed the film?", "film the Who? directed born born"],
        Fluency(DISTILGPT2),
    )
    good, bad = fluency(texts, [])
    assert bad < good < -1
    assert fluency(texts[:1], []) == pytest.approx([good], rel=1e-3)


@pytest.mark.shipped
def test_only_a_question_that_needs_both_hops_passes_the_checks():
    context = (
        ("Winter Ferry", ("Winter Ferry is a 1990 film directed by Idris Halloran.",)),
        ("Idris Halloran", ("Idris Halloran is a film maker who was born in Galway.",)),
    )
    case = Example("1", "", "Galway", "", (("Winter Ferry", 0), ("Idris Halloran", 0)), context)
    asked = ["Where was the director of Winter Ferry born?", "Where was Idris Halloran born?"]
    assert Checked(Answerer.load())(asked, [case] * 2) == [1, 0]


GOLDS = ["Who directed the film Alien?", "Where was the author of Salt born?", "Is it so?"]
DATA = [gold(question, str(number)) for number, question in enumerate(GOLDS)]
WRITTEN = {"0": "who directed\nthe film ||| Jaws?", "1": GOLDS[1]}


def test_question_scores_match_their_libraries_and_a_missing_one_scores_nothing(monkeypatch):
    monkeypatch.setenv("PATH", "")
    result = evaluate_questions(DATA, WRITTEN)
    bleu = corpus_bleu([*WRITTEN.values(), ""], [GOLDS], lowercase=True).score
    assert result.scores["bleu_4"].value == pytest.approx(bleu, abs=0.01)
    assert result.scores["rouge_l"].value == pytest.approx(100 * (5 / 6 + 1) / 3, abs=0.01)
    assert (result.missing, result.scores["distinct_2"].value) == (1, 100)
    assert "meteor" not in result.scores
    assert "case:lc" in result.signatures["bleu_4"]
    gain = evaluate_questions(DATA, WRITTEN, against=WRITTEN).scores["bleu_4"]
    assert (gain.low, gain.value, gain.high) == (0, 0, 0)


@pytest.mark.skipif(not shutil.which("java"), reason="METEOR needs Java")
def test_meteor_survives_a_newline_a_pipe_and_a_missing_question():
    assert 20 < evaluate_questions(DATA, WRITTEN).scores["meteor"].value < 100


def test_a_java_that_does_not_start_costs_only_meteor(tmp_path, monkeypatch):
    (tmp_path / "java").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "java").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert list(evaluate_questions(DATA, WRITTEN).scores)[:2] == ["bleu_4", "rouge_l"]


def test_predictions_for_other_data_are_an_error():
    with pytest.raises(HopsmithError, match="No prediction has the id"):
        evaluate_questions(DATA, {"9": "Who?"})
    with pytest.raises(HopsmithError, match="lacks 1 predictions and the other 2"):
        evaluate_questions(DATA, WRITTEN, against={"0": "Who?"})
