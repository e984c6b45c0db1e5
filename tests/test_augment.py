import json

import pytest
from typer.testing import CliRunner

from hopsmith import read_examples
from hopsmith.cli.app import app

pytestmark = pytest.mark.shipped
LABELLED = {
    "_id": "mine",
    "question": "Is The Long Tide a novel?",
    "answer": "yes",
    "note": "kept",
    "supporting_facts": [["The Long Tide", 0]],
    "context": [
        ["The Long Tide", ['"The Long Tide" is a novel written by Ann Lee.']],
        ["Ann Lee", ["Ann Lee is a writer.", " She was born in 1961."]],
        ["#3", ["Herring swim in large schools near the coast."]],
    ],
}


def augment(source, output):
    result = CliRunner().invoke(app, ["augment", str(source), "-n", "2", "-o", str(output)])
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in output.read_text().splitlines()]


def test_a_labelled_set_is_kept_and_grows_from_its_own_paragraphs(tmp_path):
    (tmp_path / "set.json").write_text(json.dumps([LABELLED]))
    kept, new, *_ = augment(tmp_path / "set.json", tmp_path / "more.jsonl")
    assert kept == LABELLED
    assert (new["answer"], new["checks"]["verified"], len(new["context"])) == ("1961", True, 3)


def test_bare_documents_give_a_training_file_with_distractors(harbour, tmp_path):
    augment(harbour, tmp_path / "more.jsonl")
    examples = read_examples(tmp_path / "more.jsonl")
    assert len(examples) == 2
    for example in examples:
        paragraphs = dict(example.context)
        assert len(paragraphs) > len(dict(example.supporting_facts))
        assert any(example.answer in paragraphs[t][i] for t, i in example.supporting_facts)
