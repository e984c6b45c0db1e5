"""The main job, through the command and through Python."""

import json
import os
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

import hopsmith
from hopsmith.cli.app import app


def run(*arguments):
    return CliRunner().invoke(app, ["generate", *map(str, arguments)])


@pytest.fixture(scope="module")
def records(harbour):
    return hopsmith.generate(harbour, n=20)  # more than one batch gives, so a run can be cut short


@pytest.mark.shipped
def test_the_example_corpus_gives_verified_questions_of_every_kind(records, harbour):
    texts = {document.source: document.text for document in hopsmith.load_corpus(harbour).documents}
    assert len({record.question for record in records}) == 20
    assert {record.reasoning for record in records} == set(hopsmith.Reasoning)
    for record in records:
        assert record.checks.verified
        assert not any(bridge in record.question for bridge in record.bridges)
        assert any(record.answer in evidence.text for evidence in record.evidence)
        for evidence in record.evidence:
            assert texts[evidence.source][evidence.start : evidence.end] == evidence.text


@pytest.mark.shipped
def test_a_killed_run_resumes_to_the_bytes_of_an_unbroken_one(records, harbour, tmp_path):
    output = tmp_path / "questions.jsonl"
    command = [sys.executable, "-m", "hopsmith", "generate", harbour, "-n", "20", "-o", output]
    with subprocess.Popen(command) as doomed:
        while doomed.poll() is None and not (output.exists() and output.stat().st_size):
            time.sleep(0.05)
        doomed.kill()
    assert 0 < output.read_bytes().count(b"\n") < 20
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONHASHSEED": "7"})
    assert (done.returncode, done.stdout) == (0, b"")
    assert b"verified 20" in done.stderr
    assert b"leaked" not in done.stderr
    assert output.read_bytes() == "".join(f"{r.to_json()}\n" for r in records).encode()
    assert [e.context for e in hopsmith.read_examples(output)] == [r.context for r in records]


@pytest.mark.shipped
def test_a_style_of_comparisons_gives_comparisons_in_its_words(harbour, tmp_path):
    (tmp_path / "style.txt").write_text("Between Ann Lee and Tom Hart, who is older?\n")
    result = run(harbour, "-n", 2, "--style", tmp_path / "style.txt")
    asked = [json.loads(line)["question"] for line in result.stdout.splitlines()]
    assert any(question.startswith("Between ") for question in asked)


@pytest.mark.parametrize("option", ["-o", "--rejected"])
def test_the_documents_are_never_overwritten(tmp_path, option):
    (chunks := tmp_path / "chunks.jsonl").write_text('{"text": "Ann Lee was born in 1961."}\n')
    result = run(chunks, option, chunks, "--overwrite")
    assert (result.exit_code, "Ann Lee" in chunks.read_text()) == (2, True)


@pytest.mark.shipped
def test_work_that_is_done_is_not_put_to_the_networks_again(monkeypatch):
    texts = ['"The Long Tide" is a novel written by Ann Lee.', "Ann Lee was born in 1961."]
    first = hopsmith.generate(hopsmith.load_corpus(texts=texts))
    for method in ("generator.model.StepWriter.write", "reader.model.Reader.read"):
        monkeypatch.setattr(f"hopsmith.{method}", lambda *_: pytest.fail("it ran again"))
    assert hopsmith.generate(hopsmith.load_corpus(texts=texts)) == first


@pytest.mark.shipped
def test_one_paragraph_gives_what_it_can_and_says_why_no_more(tmp_path):
    (tmp_path / "one.txt").write_text(
        '"The Long Tide" is a novel written by Antonín Dvořák. He was born in 1961 in São Paulo.',
        encoding="utf-8",
    )
    result = run(tmp_path, "-n", 20)
    assert result.exit_code == 0
    assert {json.loads(line)["answer"] for line in result.stdout.splitlines()} >= {"São Paulo"}
    assert "of the 20 questions asked for" in result.stderr


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("missing", 2, "does not exist"),
        ("empty", 2, "No documents"),
        ("weather.txt", 1, "nothing to link"),
    ],
)
def test_input_that_gives_nothing_leaves_a_message_and_no_file(tmp_path, name, status, message):
    (tmp_path / "empty").mkdir()
    (tmp_path / "weather.txt").write_text("It rained all day. Nobody went out.")
    result = run(tmp_path / name, "-o", tmp_path / "questions.jsonl")
    assert result.exit_code == status
    assert message in result.stderr
    assert not (tmp_path / "questions.jsonl").exists()


def test_the_rejected_cannot_share_the_output(harbour, tmp_path):
    result = run(harbour, "-o", tmp_path / "q.jsonl", "--rejected", tmp_path / "q.jsonl")
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "different files" in result.stderr


def test_a_folder_that_is_no_generator_is_named(harbour, tmp_path):
    result = run(harbour, "--generator", tmp_path)
    assert result.exit_code == 2
    assert "not a generator's folder" in result.stderr


def test_no_network_and_no_cache_gives_a_message(harbour, tmp_path):
    offline = os.environ | {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "hopsmith", "generate", harbour]
    done = subprocess.run(command, capture_output=True, text=True, env=offline)
    assert done.returncode == 2
    assert "needs a network connection" in done.stderr


def test_help_imports_no_model_library():
    probe = "import sys, hopsmith.cli.app; sys.exit(bool({'torch', 'spacy'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
