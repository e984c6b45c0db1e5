"""Folders, skipped files, copies and offsets."""

import html
import json
import random
import subprocess
import sys

import pytest

from hopsmith import HopsmithError, load_corpus
from hopsmith.corpus.limits import LARGEST_TEXT

FIRST = "Marta Kovar is a painter who was born in Port Averil."
SECOND = "Port Averil is a town on the Skerne River."
LOG = [f"The ferry made crossing {n} of the winter with {n + 40} people aboard." for n in range(30)]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def test_files_with_one_name_stay_apart_and_each_is_read_once(tmp_path):
    write(tmp_path, {"b/notes.txt": SECOND, "a/notes.txt": FIRST, ".git/notes.txt": LOG[0]})
    (tmp_path / "a/loop").symlink_to(tmp_path)
    corpus = load_corpus([tmp_path, tmp_path / "a/notes.txt"])
    assert [(d.source, d.text) for d in corpus.documents] == [
        ((tmp_path / "a/notes.txt").as_posix(), FIRST),
        ((tmp_path / "b/notes.txt").as_posix(), SECOND),
    ]
    assert corpus.skipped == ()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("blank.txt", "", "empty"),
        ("code.md", "```\nx = 1\n```", "no prose"),
        ("comment.html", "<!-- nothing -->", "no prose"),
        ("photo.png", b"\x89PNG", "not a format"),
        ("binary.txt", b"\x00\x81\x00\x00\x8d", "not text"),
        ("french.txt", "Le peintre est né dans une petite ville du nord. " * 5, "not English"),
        ("chinese.txt", "这位画家出生在北方的一个小镇。", "not English"),
        ("endless.txt", "It is so. " * 11_000, "add blank lines"),
    ],
    ids=lambda value: str(value[:12]),
)
def test_a_bad_file_among_good_ones_is_named_and_skipped(tmp_path, name, content, cause):
    write(tmp_path, {"good.txt": FIRST, name: content})
    corpus = load_corpus(tmp_path)
    (skipped,) = corpus.skipped
    assert [document.text for document in corpus.documents] == [FIRST]
    assert skipped.source.endswith(name)
    assert cause in skipped.reason


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(LARGEST_TEXT + 1)
    with pytest.raises(HopsmithError, match=r"huge\.txt: larger than 50 MB"):
        load_corpus(tmp_path)


def test_a_missing_or_empty_path_is_an_error(tmp_path):
    write(tmp_path, {"good.txt": FIRST})
    with pytest.raises(HopsmithError, match=r"gone\.txt does not exist"):
        load_corpus([tmp_path, tmp_path / "gone.txt"])
    with pytest.raises(HopsmithError, match="path is empty"):
        load_corpus("")


@pytest.mark.parametrize(
    "copy", [LOG, LOG[5:20], [*LOG[:-1], LOG[-1].replace("made", "did")]], ids=len
)
def test_a_copy_an_excerpt_or_a_light_edit_is_skipped(copy):
    corpus = load_corpus(texts=["\n\n".join(LOG), "\n\n".join(copy)])
    assert [document.source for document in corpus.documents] == ["text 1"]
    assert [(s.source, s.reason) for s in corpus.skipped] == [("text 2", "a copy of text 1")]


def test_a_near_copy_keeps_only_the_passage_with_its_own_fact():
    changed = FIRST.replace("Port Averil", "Oslo")
    corpus = load_corpus(texts=["\n\n".join([*LOG, ending]) for ending in (FIRST, changed)])
    assert [len(document.passages) for document in corpus.documents] == [len(LOG) + 1, 1]
    assert corpus.documents[1].text == changed
    assert "mostly a copy of text 1" in corpus.skipped[0].reason


def test_documents_of_one_pattern_are_not_copies():
    assert [document.text for document in load_corpus(texts=LOG).documents] == LOG


@pytest.mark.parametrize("seed", range(10))
def test_offsets_slice_back_to_the_text(tmp_path, seed):
    rng = random.Random(seed)
    pieces = "the|of|and|was|Dvor\u030cák|李|😀|“a”|<b>|*|-\n|\r\n|\n\n|\n- |\xa0|\xad|.|\t".split(
        "|"
    )

    def text():
        return f"It was {' '.join(rng.choices(pieces, k=rng.randint(1, 120)))}"

    rows = [json.dumps({"id": n, "source": rng.choice("ab"), "text": text()}) for n in range(6)]
    page = "".join(f"<p>{html.escape(text())}" for _ in range(3))
    write(tmp_path, {"a.txt": text(), "b.md": text(), "c.html": page, "d.jsonl": "\n".join(rows)})
    corpus = load_corpus(tmp_path, texts=[text()])
    assert len({document.source for document in corpus.documents}) == len(corpus.documents) > 3
    assert corpus.documents[0] == load_corpus(tmp_path / "a.txt").documents[0]
    for document in corpus.documents:
        for passage in document.passages:
            start = passage.start + rng.randrange(len(passage.text))
            end = rng.randint(start, passage.start + len(passage.text))
            assert document.text[passage.start :].startswith(passage.text)
            assert passage.slice(start, end) == document.text[start:end]
            assert passage.source == document.source


def test_the_format_libraries_wait_until_they_are_needed():
    code = (
        "import sys, hopsmith.corpus.formats; print({'docx', 'lxml', 'pdfminer'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
