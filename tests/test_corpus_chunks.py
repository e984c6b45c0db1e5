"""Chunks that users have cut themselves, in files and as Python objects."""

import json
from types import SimpleNamespace

import pytest

from hopsmith import Evidence, HopsmithError, load_corpus
from hopsmith.records import Sentence

FIRST = "Marta Kovar, a painter, was born in Port Averil."
SECOND = "Port Averil lies on the Skerne River; it has a ferry."
ROWS = [{"id": "007", "text": FIRST}, {"id": "b", "text": SECOND}]


def passages(corpus):
    return [passage for document in corpus.documents for passage in document.passages]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", "\n\n".join(map(json.dumps, ROWS))),
        ("a.json", json.dumps(ROWS, indent=2)),
        ("a.json", json.dumps({"version": 1, "chunks": ROWS})),
        ("a.csv", f'id,text\n007,"{FIRST}"\nb,{SECOND}\n'),
        ("a.csv", f'My chunks\n\nChunk ID;TEXT;\r\n007;{FIRST};\r\n;;\r\nb;"{SECOND}";\r\n'),
        ("a.tsv", f"content\t_id\n{FIRST}\t007\n\tempty\n{SECOND}\tb\n"),
    ],
)
def test_every_shape_of_file_gives_the_same_chunks(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode("utf-8-sig"))
    found = passages(load_corpus(tmp_path))
    assert [(p.chunk_id, p.text) for p in found] == [("007", FIRST), ("b", SECOND)]
    assert [p.source.rpartition("/")[2] for p in found] == [f"{name}#007", f"{name}#b"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", f"id,text\n1,{FIRST}\n", "line 2 .* 4 cells, and the header 2"),
        ("a.csv", f'id,text\n1,"{FIRST}\n2,{SECOND}\n', "check its quotes"),
        ("a.csv", "id,words\n1,It is here.\n", "column for the text"),
        ("a.csv", "text,content\nIt is here.,It is there.\n", "text in text and content"),
        ("a.csv", "text,text\nIt is here.,It is there.\n", "two columns"),
        ("a.jsonl", '{"text": "It is."}\n{"text": It}', "line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "It is."}\n{"txt": "It is."}', "chunk 2 has no field"),
        ("a.json", "[]", "no chunks"),
        ("a.json", "[" * 150 + "]" * 150, "100 levels deep"),
        ("a.json", "[" * 100_000, "100 levels deep"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_file_is_refused_with_the_cause(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(HopsmithError, match=message):
        load_corpus(tmp_path)


def test_source_page_and_id_reach_the_evidence():
    corpus = load_corpus(
        [
            {"id": 0, "text": FIRST, "metadata": {"source": "a.pdf", "page": 0, "title": "Kovar"}},
            {"text": SECOND, "source": "a.pdf", "title": "Kovar"},
        ]
    )
    (document,) = corpus.documents
    first, second = (Sentence(p, 0, p.start, p.start + len(p.text)) for p in document.passages)
    assert document.title == "Kovar"
    assert Evidence.from_sentence(first).to_dict() == {
        "source": "a.pdf",
        "text": FIRST,
        "start": 0,
        "end": len(FIRST),
        "page": 0,
        "chunk_id": "0",
    }
    assert set(Evidence.from_sentence(second).to_dict()) == {"source", "text", "start", "end"}


class Model(SimpleNamespace):
    def __iter__(self):  # as a Pydantic model does
        return iter(vars(self).items())


@pytest.mark.parametrize(
    "item",
    [
        Model(id="n1", page_content=FIRST, metadata={"source": "a.pdf", "page": 3}),
        Model(id_="n1", text=FIRST, metadata={"file_name": "a.pdf", "page_label": "3"}),
    ],
    ids=["LangChain", "LlamaIndex"],
)
def test_framework_documents(item):
    (passage,) = passages(load_corpus([item]))
    assert (passage.source, passage.page, passage.chunk_id) == ("a.pdf", 3, "n1")
    assert passage.text == FIRST
    assert load_corpus(item) == load_corpus(iter([item]))


def test_a_later_chunk_keeps_its_opening_fragment():
    chunks = [{"text": text, "source": "a"} for text in (FIRST, f"and its ferry\n\n{SECOND}")]
    assert [p.text for p in passages(load_corpus(chunks))] == [FIRST, "and its ferry", SECOND]


def test_chunks_of_markdown_lose_their_markup():
    (document,) = load_corpus(
        {"text": "# Kovar\nShe is a **painter**.", "source": "a.md"}
    ).documents
    assert (document.title, document.text) == ("Kovar", "She is a painter.")


def test_two_files_that_cite_one_source_do_not_merge(tmp_path):
    for name, text in (("a.json", FIRST), ("b.json", SECOND)):
        (tmp_path / name).write_text(json.dumps({"source": "report.pdf", "text": text}))
    assert [p.source for p in passages(load_corpus(tmp_path))] == ["report.pdf", "report.pdf (2)"]


def test_a_string_is_a_path_unless_it_is_given_as_a_text():
    found = passages(load_corpus(texts=[FIRST, SECOND]))
    assert [(p.source, p.text) for p in found] == [("text 1", FIRST), ("text 2", SECOND)]
    assert load_corpus(texts=FIRST).documents[0].text == FIRST
    for text in (FIRST, FIRST * 200):
        with pytest.raises(HopsmithError, match=r"does not exist.*texts="):
            load_corpus([text])


@pytest.mark.parametrize("item", [{"words": FIRST}, {"text": 3}, 3, b"a.txt", None])
def test_an_object_with_no_text_is_an_error(item):
    with pytest.raises(HopsmithError, match="chunk 2 has no field"):
        load_corpus([ROWS[0], item])
