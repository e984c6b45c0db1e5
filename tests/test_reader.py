"""The reader and the selector as wholes, on tiny models."""

import math
import shutil
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
import torch
from reading_samples import CONTEXT, ROWS
from transformers import AutoConfig

import hopsmith
from hopsmith import (
    READER_PRESETS,
    HopsmithError,
    Observer,
    ReaderSettings,
    SelectorSettings,
    train_reader,
)
from hopsmith.reader.decoding import Query
from hopsmith.reader.encoders import WordEncoder
from hopsmith.reader.model import Calibration, Reader
from hopsmith.reader.pieces import pieces
from hopsmith.reader.selector import Selector
from hopsmith.reader.vectors import FileVectors
from hopsmith.reader.windows import Page, cut
from hopsmith.runtime.weights import BaseModel
from hopsmith.training.calibration import platt

PARAGRAPHS = tuple((title, tuple(sentences)) for title, sentences in CONTEXT)
QUESTION = ROWS[0]["question"]


class Crash(Observer):
    def advance(self, stage, done, total, note=""):
        if done == 3:
            raise KeyboardInterrupt


@pytest.fixture(params=["default", "paper", "dfgn"])
def settings(request, tiny_bert):
    torch.manual_seed(0)
    preset = READER_PRESETS.get(request.param) or ReaderSettings(interaction=request.param)
    return replace(preset, base=str(tiny_bert), width=32, layers=1)


@pytest.fixture(scope="module")
def selector(tmp_path_factory, tiny_bert, questions):
    folder = tmp_path_factory.mktemp("selector")
    options = SelectorSettings(base=str(tiny_bert), epochs=40, learning_rate=0.01)
    assert hopsmith.train_selector(folder, examples=[questions], settings=options) == 3
    return folder


def test_a_padded_batch_gives_what_its_items_give_alone(settings):
    reader = Reader(settings)
    queries = [Query(QUESTION, PARAGRAPHS[:3]), Query("Who paints?", PARAGRAPHS[1:2])]
    windows = [window for query in queries for window in reader.windows(query)]
    for window, together in zip(windows, reader.network(windows), strict=True):
        (alone,) = reader.network([window])
        for name in ("edges", "form", "support", "similarity"):
            torch.testing.assert_close(getattr(together, name), getattr(alone, name))


def test_a_tiny_reader_overfits_and_its_folder_predicts(settings, selector, questions, tmp_path):
    options = replace(
        settings,
        epochs=40,
        batch_size=6,
        learning_rate=0.01,
        unanswerable=0.0,
        dropout=0.0,
        support_weight=2.0,
    )
    train_reader(tmp_path, examples=[questions] * 12, settings=options)  # in varied orders
    predicted = hopsmith.predict_answers(questions, reader=tmp_path, selector=selector)
    assert predicted["answer"] == {row["_id"]: row["answer"] for row in ROWS}
    assert sorted(predicted["sp"]["a"]) == [["Ann Lee", 0], ["Tide", 2]]


def test_a_resumed_run_ends_with_the_same_weights(settings, questions, tmp_path):
    options = {"examples": [questions]}
    options["settings"] = replace(settings, epochs=2, batch_size=1, checkpoint_seconds=0)
    train_reader(tmp_path / "whole", **options)
    with pytest.raises(KeyboardInterrupt):
        train_reader(tmp_path / "resumed", **options, observer=Crash())
    train_reader(tmp_path / "resumed", **options, observer=Crash())
    whole, resumed = (Reader.load(tmp_path / name).fingerprint() for name in ("whole", "resumed"))
    assert whole == resumed


def test_a_folder_keeps_its_word_vectors_and_its_calibration(tmp_path):
    glove = tmp_path / "glove.txt"
    glove.write_bytes("\ufeff3 2\r\ntide 1 2\r\n. . . 3 4\r\nSão 5 6\r\n\r\n".encode())
    assert FileVectors.read(glove)(["Tide", "São", "gone"]).tolist() == [[1, 2], [5, 6], [0, 0]]
    reader = Reader(replace(READER_PRESETS["paper"], vectors=str(glove), width=8))
    reader.calibration = Calibration(0.5, 1.0, -1.0)
    reader.save(tmp_path / "model")
    glove.unlink()
    loaded = Reader.load(tmp_path / "model")
    assert loaded.calibration == reader.calibration
    before, after = (model.network.encoder.embed(["Tide", "São"]) for model in (reader, loaded))
    torch.testing.assert_close(before, after, atol=0.01, rtol=0.01)


@pytest.mark.parametrize("text", ["", "tide 1 2\nsalt 1", "tide one two"])
def test_a_bad_vector_file_is_named(tmp_path, text):
    (tmp_path / "glove.txt").write_text(text)
    with pytest.raises(HopsmithError, match="GloVe"):
        FileVectors.read(tmp_path / "glove.txt")


def test_an_answer_is_never_in_a_title_or_an_excluded_name(settings):
    query = Query(QUESTION, (("Tide Salt", ("Ann Lee Galway",)),), excluded=("Ann Lee",))
    reader = Reader(settings)
    reader.network.form.bias.data[0] = 50
    assert reader.read([query])[0].answer == "Galway"


@pytest.mark.parametrize("seed", range(20))
def test_windows_and_pieces_leave_nothing_out(seed):
    random = Random(seed)
    sentences = [" ".join(["word"] * random.choice([0, 3, 40, 350])) for _ in range(8)]
    page = Page.of([("Title", tuple(sentences))])
    windows = list(cut("Why so?", page, WordEncoder.tokenize, 60))
    assert max(map(len, windows)) <= 60
    covered = {span for window in windows for span in window.context.spans}
    assert covered == set(WordEncoder.tokenize(page.text).spans)
    kept = {index for run in pieces(sentences) for index in run}
    assert kept >= {index for index, sentence in enumerate(sentences) if sentence}


@pytest.mark.parametrize(("question", "message"), [(" ", "empty"), ("why " * 99, "too long")])
def test_a_question_is_never_cut_short(question, message):
    with pytest.raises(HopsmithError, match=message):
        list(cut(question, Page.of(PARAGRAPHS), WordEncoder.tokenize, 60))


def test_the_selectors_sets_sum_to_one_and_the_search_agrees(tiny_bert):
    torch.manual_seed(0)
    model, pool = Selector(BaseModel(str(tiny_bert)), rank=2, layers=1).frozen(), PARAGRAPHS[:3]
    chances = {}
    for size in (1, 2, 3):
        for chosen in combinations(range(3), size):
            order = [*chosen, *(index for index in range(3) if index not in chosen)]
            chances[chosen] = math.exp(model([(QUESTION, [pool[i] for i in order], size)]))
    assert sum(chances.values()) == pytest.approx(1)
    picks = model.picks(QUESTION, model.look([(QUESTION, pool)])[0])
    found = {tuple(sorted(pick.hops)): math.exp(pick.score) for pick in picks}
    assert found == pytest.approx(chances, abs=1e-5)


def test_platt_scaling_recovers_an_overconfident_models_true_odds():
    slope, offset = platt([0.99, 0.01] * 500, ([True, False] * 4 + [False, True]) * 100)
    assert Calibration(slope, offset).confidence(0.99) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize("change", [{"interaction": "gnn"}, {"width": 7}, {"dropout": 1.0}])
def test_a_bad_design_is_named(change):
    with pytest.raises(HopsmithError, match=next(iter(change))):
        replace(READER_PRESETS["paper"], **change)


def test_a_ranker_with_one_output_can_be_a_readers_base(tiny_bert, tmp_path):
    shutil.copytree(tiny_bert, tmp_path, dirs_exist_ok=True)
    AutoConfig.from_pretrained(tiny_bert, num_labels=1).save_pretrained(tmp_path)
    reader = Reader(ReaderSettings(base=str(tmp_path), width=32, layers=1))
    (reading,) = reader.read([Query(QUESTION, PARAGRAPHS)])
    assert reading.answer
