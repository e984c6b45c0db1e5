import json
import math
from itertools import pairwise, product
from random import Random

import pytest
import torch
from typer.testing import CliRunner

from hopsmith import (
    HopsmithError,
    PatternSettings,
    read_questions,
    segment_questions,
    survey_patterns,
    train_patterns,
)
from hopsmith.cli.app import app
from hopsmith.patterns.hsmm import OPENING, Observed, SemiMarkov
from hopsmith.patterns.model import Patterns
from hopsmith.patterns.terms import LONGEST_SEGMENT, Phrased, phrase, terms_of

STATES, TERMS = 3, 6


def random_question(random):
    ids = tuple(random.randrange(1, TERMS) for _ in range(random.randint(1, 5)))
    cuts = (0, *(cut for cut in range(1, len(ids)) if cut == 4 or random.random() < 0.7))
    return Observed(ids, tuple(Phrased("", ids, (), cuts).segments()))


def emission(model, state, run):
    """Eq. 3, one term at a time."""
    hidden, total = None, 0.0
    for before, term in pairwise((OPENING, *run)):
        hidden = model.cell(torch.cat([model.states[state], model.terms.weight[before]]), hidden)
        total += model.output(model.gates[state] * hidden).log_softmax(0)[term].item()
    return total


def cuttings(question, start=0):
    if start == len(question):
        yield ()
    for segment in question.segments:
        if segment[0] == start:
            yield from ((segment, *rest) for rest in cuttings(question, segment[1]))


def enumerated(model, question):
    """Eq. 1 for every segmentation and every sequence of states."""
    moves = model.states @ model.states.T + model.bias
    moves = moves.fill_diagonal_(-math.inf).log_softmax(1).tolist()
    emitted = {
        (k, a, b): emission(model, k, question.ids[a:b])
        for k in range(STATES)
        for a, b in question.segments
    }
    for cutting in cuttings(question):
        for states in product(range(STATES), repeat=len(cutting)):
            parts = [(k, a, b) for k, (a, b) in zip(states, cutting, strict=True)]
            score = model.first.log_softmax(0)[states[0]].item()
            score += sum(moves[one][other] for one, other in pairwise(states))
            score += sum(emitted[part] - math.log(LONGEST_SEGMENT) for part in parts)
            yield score, tuple((k, b - a) for k, a, b in parts)


@pytest.mark.parametrize("seed", range(4))
def test_likelihood_and_viterbi_match_enumeration_in_a_padded_batch(seed):
    torch.manual_seed(seed)
    model, random = SemiMarkov(TERMS, STATES, 4).requires_grad_(False), Random(seed)
    model.bias.normal_()
    model.first.normal_()
    questions = [random_question(random) for _ in range(5)]
    for question, total, best in zip(
        questions, model(questions), model.viterbi(questions), strict=True
    ):
        paths = list(enumerated(model, question))
        assert total.item() == pytest.approx(math.log(sum(math.exp(s) for s, _ in paths)), abs=1e-4)
        assert best == max(paths)[1]


def test_a_guide_is_the_vector_that_its_state_emits_from():
    patterns = Patterns(["who", "wrote"], STATES, 4)
    model, template = patterns.network, ((2, 2), (1, 2))
    who, wrote = patterns.observe(Phrased("", ("who", "wrote"), (), (0,))).ids
    written = ["Who", "wrote", "Winter", "Ferry", "?"]
    guides = patterns.guides([(template, written[:n]) for n in range(6)])
    chances = model.output(guides).log_softmax(1)
    assert (chances[0, who] + chances[1, wrote]).item() == pytest.approx(
        emission(model, 2, (who, wrote)), abs=1e-5
    )
    assert torch.equal(guides[3], guides[4])  # a name is one term, however many words it has
    assert not guides[5].any()


def test_names_and_numbers_become_types_and_phrases_stay_whole(nlp):
    (question,) = phrase(["When was the first novel by Ruth Okonedo printed, in 1950?"], nlp)
    assert " ".join(question.terms) == "when was the first novel by <person> printed , in <date> ?"
    assert {2, 5} <= set(question.cuts)
    assert not {3, 4} & set(question.cuts)
    assert terms_of(["Ruth", "Okonedo", "wrote"]) == [(0, "<name>"), (2, "wrote")]


def test_a_long_phrase_may_break(nlp):
    (question,) = phrase(["Who owns the very old red wooden fishing boat?"], nlp)
    assert next(cuttings(Observed(question.terms, tuple(question.segments()))))


def test_training_finds_the_phrasing_and_the_command_shows_it(tmp_path):
    people, nouns = ["Ann Lee", "Tom Hart", "Ruth Quill"], ["height", "age", "salary", "address"]
    lines = [f"What is the {noun} of {name}?" for noun, name in product(nouns, people)]
    (tmp_path / "q.txt").write_text("\n".join(lines))
    settings = PatternSettings(states=4, width=8, epochs=40, learning_rate=0.05)
    assert train_patterns(tmp_path / "m", questions=[tmp_path / "q.txt"], settings=settings) == 12
    first, second = segment_questions([lines[0], lines[-1]], patterns=tmp_path / "m")
    assert [part.state for part in first] == [part.state for part in second]
    assert "".join(part.text for part in first).replace(" ", "") == lines[0].replace(" ", "")
    survey = survey_patterns(tmp_path / "m")
    assert survey.spell(survey.templates[0][0]).startswith("what")
    shown = CliRunner().invoke(app, ["patterns", "--patterns", str(tmp_path / "m")])
    assert survey.spell(survey.templates[0][0]) in shown.stdout


def test_the_shipped_model_gives_like_questions_like_templates():
    asked = [
        "Who was born first, Ann Lee or Tom Hart?",
        "Who was born first, Ruth Quill or Al Day?",
    ]
    one, other, unlike = (
        [part.state for part in own]
        for own in segment_questions([*asked, "How many yards was the longest field goal?"])
    )
    assert one == other != unlike


def test_a_blank_question_is_an_error():
    assert CliRunner().invoke(app, ["patterns", " "]).exit_code == 2


ASKED = ["Who wrote “Salt”, and when?", "Where is Köln?"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("q.txt", "\r\n\r\n".join(ASKED).encode("utf-16")),
        ("q.md", "".join(f"{n}. {q}\n" for n, q in enumerate(ASKED, 1)).encode()),
        ("q.csv", "".join(f'1;"{q}"\n' for q in ["Question", *ASKED]).encode("cp1252")),
        ("q.json", json.dumps(ASKED).encode()),
        ("q.jsonl", "\n".join(json.dumps({"user_input": q, "x": ["a"]}) for q in ASKED).encode()),
        ("q.json", json.dumps({"data": [{"qas": [{"question": q} for q in ASKED]}]}).encode()),
    ],
)
def test_questions_are_read_from_any_file(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_questions(tmp_path / name) == ASKED


def test_a_table_with_no_questions_says_what_to_name_them(tmp_path):
    (tmp_path / "q.csv").write_text("id,text\n1,Who?\n")
    with pytest.raises(HopsmithError, match="name it question"):
        read_questions(tmp_path / "q.csv")
