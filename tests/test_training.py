import errno
import json
from pathlib import Path

import pytest

from hopsmith import Example, GeneratorSettings, HopsmithError, Observer, train_generator
from hopsmith.generator.model import StepWriter
from hopsmith.generator.prompts import Task
from hopsmith.training.alignment import align
from hopsmith.training.lessons import read_lessons

STEP = {
    "sentence": "Tide is by Ann.",
    "known": [0, 4],
    "known_type": "film",
    "relation": "by",
    "target": [11, 14],
    "target_type": "person",
    "question": "Who made [X]?",
    "description": None,
}


class Crash(Observer):
    def advance(self, stage, done, total, note=""):
        if stage == "Training" and done == 5:
            raise KeyboardInterrupt


@pytest.fixture
def steps(tmp_path):
    path = tmp_path / "steps.jsonl"
    path.write_text(json.dumps(STEP))
    return path


def test_a_tiny_model_learns_to_word_and_to_refuse_then_reloads(tmp_path, tiny_t5, steps):
    settings = GeneratorSettings(base=str(tiny_t5), epochs=300, learning_rate=0.01)
    assert train_generator(tmp_path / "model", steps=[steps], settings=settings) == 2
    requests = [(lesson.brief, lesson.task) for lesson in read_lessons(steps)]
    asking, refusing = StepWriter.load(tmp_path / "model").write(requests)
    assert (asking.text, refusing) == ("Who made [X]?", None)


def test_a_resumed_run_ends_with_the_same_weights(tmp_path, tiny_t5, steps):
    options = {"base": str(tiny_t5), "epochs": 9, "batch_size": 1, "checkpoint_seconds": 0}
    settings, whole, resumed = GeneratorSettings(**options), tmp_path / "a", tmp_path / "b"
    train_generator(whole, steps=[steps], settings=settings)
    with pytest.raises(KeyboardInterrupt):
        train_generator(resumed, steps=[steps], settings=settings, observer=Crash())
    with pytest.raises(HopsmithError, match="other data or settings"):
        train_generator(resumed, steps=[steps], settings=GeneratorSettings(**options, seed=1))
    train_generator(resumed, steps=[steps], settings=settings, observer=Crash())
    weights = "weights.safetensors"
    assert (resumed / weights).read_bytes() == (whole / weights).read_bytes()


def test_training_goes_on_from_another_model(tmp_path, tiny_t5, steps):
    first, second = tmp_path / "a", tmp_path / "b"
    train_generator(first, steps=[steps], settings=GeneratorSettings(base=str(tiny_t5), rank=2))
    barely = GeneratorSettings(learning_rate=1e-12, seed=5)
    train_generator(second, steps=[steps], settings=barely, start_from=first)
    assert StepWriter.load(second).fingerprint() == StepWriter.load(first).fingerprint()


def test_a_full_disk_leaves_no_half_model_and_loses_no_training(
    tmp_path, tiny_t5, steps, monkeypatch
):
    write = Path.write_bytes

    def fills_up(path, content):
        if content.startswith(b"{"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, content)

    folder, settings = tmp_path / "a", GeneratorSettings(base=str(tiny_t5), epochs=6)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fills_up)
        with pytest.raises(HopsmithError, match="No space left"):
            train_generator(folder, steps=[steps], settings=settings)
    assert [file.name for file in folder.iterdir()] == ["checkpoint.safetensors"]
    train_generator(folder, steps=[steps], settings=settings, observer=Crash())
    assert {file.name for file in folder.iterdir()} == {"weights.safetensors", "generator.json"}


def test_a_folder_with_other_work_is_not_trained_into(tmp_path, steps):
    with pytest.raises(HopsmithError, match="other work"):
        train_generator(tmp_path, steps=[steps])


@pytest.mark.parametrize(
    ("change", "message"),
    [({"known": [0, 99]}, "not a span"), ({"question": "Who?"}, r"must hold \[X\]")],
)
def test_a_bad_step_is_named(steps, change, message):
    steps.write_text(json.dumps(STEP | change))
    with pytest.raises(HopsmithError, match=f"step 1 .*{message}"):
        read_lessons(steps)


@pytest.mark.parametrize(
    ("text", "message"),
    [("epoch = 2", "unknown key"), ('epochs = "2"', "must be int"), ("epochs = 0", "above zero")],
)
def test_bad_settings_are_named(tmp_path, text, message):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(HopsmithError, match=message):
        GeneratorSettings.read(tmp_path / "settings.toml")


def test_a_gold_question_splits_into_its_two_steps(nlp):
    example = Example(
        "1",
        "In what year was the director of Winter Ferry born?",
        "1999",
        "bridge",
        (("Winter Ferry", 0), ("Idris Halloran", 1)),
        (
            ("Winter Ferry", ("Winter Ferry is a film directed by Idris Halloran.",)),
            ("Idris Halloran", ("Idris Halloran was a director.", " He was born in 1999.")),
        ),
    )
    assert [(item.task, item.brief.masked(), item.phrase) for item in align(example, nlp)] == [
        (Task.DESCRIBE, "[X] is a film directed by [A].", "the director of [X]"),
        (Task.ASK, "[X] was born in [A].", "In what year was [X] born?"),
    ]
