import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from hopsmith import Document, load_corpus
from hopsmith.runtime.cache import Cache
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline, parse_cache


@pytest.fixture
def parsed(nlp, monkeypatch):
    """The texts that reach the pipeline."""
    seen, pipe = [], nlp.pipe

    def spy(docs, **options):
        docs = list(docs)
        seen.extend(doc.text for doc in docs)
        return pipe(docs, **options)

    monkeypatch.setattr(nlp, "pipe", spy)
    return seen


def fill(prefix):
    for number in range(40):
        Cache(b"shared").put({f"{prefix}{number}": prefix.encode()})


def test_one_more_file_is_all_that_is_parsed_and_the_result_is_the_same(harbour, nlp, parsed):
    extra = Document.from_paragraphs("new", ["Ann Lee was born in 1950.", "(An aside.)"])
    documents = [*load_corpus(harbour).documents, extra]
    fresh = list(analyse(documents, nlp))
    list(analyse(documents[:-1], nlp, parse_cache(nlp)))
    parsed.clear()
    assert list(analyse(documents, nlp, parse_cache(nlp))) == fresh
    assert parsed == ["Ann Lee was born in 1950.", ""]
    assert list(analyse(documents, nlp, parse_cache(nlp))) == fresh
    assert len(parsed) == 2


def test_parses_are_shared_by_equal_pipelines_only(nlp):
    parse_cache(nlp).put({"key": b"result"})
    other = load_pipeline()
    other("Words that only this copy has seen: zygote, quokka.")
    assert parse_cache(other).get(["key"]) == {"key": b"result"}
    other.remove_pipe("tagger")
    assert parse_cache(other).get(["key"]) == {}


def test_two_processes_fill_one_cache():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        list(pool.map(fill, "ab"))
    wanted = {f"{prefix}{number}": prefix.encode() for prefix in "ab" for number in range(40)}
    assert Cache(b"shared").get(list(wanted)) == wanted


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_only_its_owner_can_read_the_cache(cache_folder):
    Cache().put({"key": b"private"})
    assert [file.stat().st_mode & 0o077 for file in cache_folder.iterdir()] == [0]


def test_a_corrupt_or_unwritable_cache_is_an_empty_one(cache_folder, monkeypatch):
    Cache().put({"key": b"result"})
    [file] = cache_folder.iterdir()
    file.write_bytes(b"not a database" * 100)
    for folder in (cache_folder, file / "under a file"):
        monkeypatch.setenv("HOPSMITH_CACHE", str(folder))
        Cache().put({"key": b"result"})
        assert Cache().get(["key"]) == {}


def test_an_engine_is_built_once_and_only_the_latest_few_are_kept(cache_folder, monkeypatch):
    built = []

    def load(name):
        def build(folder):
            built.append(name)
            folder.mkdir()
            (folder / "model").write_text(name)

        return Cache(name.encode()).built(build, lambda folder: (folder / "model").read_text())

    assert "".join(map(load, "aabcde")) == "aabcde"
    assert built == list("abcde")
    assert len(list((cache_folder / "engines").glob("[!.]*"))) == 3
    (cache_folder / "file").touch()
    monkeypatch.setenv("HOPSMITH_CACHE", str(cache_folder / "file"))
    assert load("f") == "f"
