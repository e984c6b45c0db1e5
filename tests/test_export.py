import csv
import errno
import html
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from export_samples import (
    AWKWARD,
    COMPARISON,
    CORPUS,
    FAILED,
    GOOD,
    HARBOUR,
    SEQUENCE,
    make,
    run,
    store,
)

from hopsmith.corpus.files import Corpus
from hopsmith.export.exporting import export_records
from hopsmith.export.formats import Format
from hopsmith.records import Checks, Document, HopsmithError
from hopsmith.records.documents import Paragraph


@pytest.fixture
def exported(tmp_path):
    def export(records, to, **options):
        path = tmp_path / to
        export_records(records, path, to=to, overwrite=True, **options)
        files = sorted(path.rglob("*.*")) if path.is_dir() else [path]
        return "".join(file.read_bytes().decode() for file in files)

    return export


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def read_beir(folder):
    corpus = {row["_id"]: row["text"] for row in rows((folder / "corpus.jsonl").read_text())}
    header, *qrels = csv.reader(
        (folder / "qrels/test.tsv").read_text().splitlines(), delimiter="\t"
    )
    assert header == ["query-id", "corpus-id", "score"]
    return corpus, qrels


def test_ragas_is_ascii_with_a_synthesizer_and_whole_passages(exported):
    text = exported([SEQUENCE, AWKWARD], "ragas")
    first, second = rows(text)
    assert text.isascii()
    assert first["synthesizer_name"] == "hopsmith_sequence"
    assert first["reference_contexts"] == ["".join(own) for _, own in SEQUENCE.context]
    assert (second["user_input"], second["reference"]) == (AWKWARD.question, "a->b")


def test_deepeval_context_is_a_list(exported):
    (golden,) = json.loads(exported([AWKWARD], "deepeval"))
    assert golden["context"] == [item.text for item in AWKWARD.evidence]
    assert golden["source_file"] == "two.txt"
    assert golden["additional_metadata"]["verified"] is True


def test_llamaindex_names_the_author(exported):
    edited = replace(COMPARISON, checks=Checks(None, {"edited": True}))
    first, second = json.loads(exported([SEQUENCE, edited], "llamaindex"))["examples"]
    assert first["query_by"] == {"model_name": "hopsmith", "type": "ai"}
    assert second["reference_answer_by"]["type"] == "human"


def test_beir_holds_every_passage_under_the_ids_that_ragas_gets(exported, tmp_path):
    exported([SEQUENCE], "beir", documents=CORPUS)
    corpus, qrels = read_beir(tmp_path / "beir")
    (sample,) = rows(exported([SEQUENCE], "ragas"))
    assert len(corpus) == len(CORPUS.documents)
    assert qrels == [["sequence", key, "1"] for key in sample["reference_context_ids"]]
    assert [corpus[key] for _, key, _ in qrels] == sample["reference_contexts"]


def test_beir_follows_files_that_moved_and_refuses_ones_that_changed(exported, tmp_path):
    moved = shutil.copytree(HARBOUR, tmp_path / "moved")
    exported([SEQUENCE], "beir", documents=moved)
    corpus, qrels = read_beir(tmp_path / "beir")
    assert "Olomouc" in corpus[qrels[1][1]]
    (moved / "marta-kovar.md").write_text("She was born in Brno.")
    with pytest.raises(HopsmithError, match=r"marta-kovar\.md, is not in the documents"):
        exported([SEQUENCE], "beir", documents=moved)


@pytest.mark.parametrize(("other", "ids"), [("8", ["7", "8"]), ("7", ["a#7", "b#7"])])
def test_beir_keeps_the_users_chunks_and_ids(exported, tmp_path, other, ids):
    chunks = {"a": [("First.", "7"), ("Ann met Bo.", "7")], "b": [("Bo is tall.", other)]}
    documents = tuple(
        Document.from_paragraphs(name, [Paragraph(t, chunk_id=i) for t, i in own], title=name)
        for name, own in chunks.items()
    )
    record = make("q", "Who?", [("Who?", "Bo")], ["met", "tall"], documents=documents)
    exported([record], "beir", documents=Corpus(documents))
    corpus, qrels = read_beir(tmp_path / "beir")
    assert corpus == dict(zip(ids, ["First.\n\nAnn met Bo.", "Bo is tall."], strict=True))
    assert [key for _, key, _ in qrels] == ids


def test_hotpotqa_distractors_give_nothing_away(exported):
    notes = [f"Film number {n} had a director. It was born of need." for n in range(20)]
    leaks = ["The director of that film left OLOMOUC.", "The film director Marta Kovář is tall."]
    extra = Document.from_paragraphs("notes.txt", [*leaks, *notes])
    corpus = Corpus((*CORPUS.documents, extra))
    text = exported([SEQUENCE], "hotpotqa", documents=corpus)
    (example,) = json.loads(text)
    context = dict(example["context"])
    assert len(context) == 10
    cited = [context[title][index].strip() for title, index in example["supporting_facts"]]
    assert cited == [item.text for item in SEQUENCE.evidence]
    others = ["".join(own) for title, own in context.items() if title not in dict(SEQUENCE.context)]
    assert not re.search("olomouc|kovář", " ".join(others), re.IGNORECASE)
    assert set(others) <= {p.text for document in corpus.documents for p in document.passages}
    assert text == exported([SEQUENCE], "hotpotqa", documents=corpus)
    assert text != exported([SEQUENCE], "hotpotqa", documents=corpus, seed=1)


def test_hotpotqa_borrows_distractors_where_there_are_no_documents(exported):
    context = dict(json.loads(exported(GOOD, "hotpotqa"))[0]["context"])
    assert set(context) == {"The Salt Ledger", "Marta Kovář", "Winter Ferry"}


def test_gift_escapes_its_syntax_and_html(exported):
    text = exported([AWKWARD], "gift")
    syntax = re.sub(r"[^:#={}~\n]", "", re.sub(r"\\.", "", text))
    assert syntax == "::::{=####}\n"
    assert "->" not in text
    assert "<script>" not in text
    question = re.search(r"\[html\](.*?)(?<!\\)\{", text)[1]
    assert html.unescape(re.sub(r"\\(.)", r"\1", question)) == " ".join(AWKWARD.question.split())


@pytest.mark.parametrize(
    ("answer", "written"),
    [("AT&T", "=AT&T"), ("M*A", r"=M\\*A"), ("a->b", "=a-*>b"), ("%5%", "=%100%[plain]%5%")],
)
def test_a_gift_short_answer_matches_what_a_student_types(exported, answer, written):
    assert f"{{{written} ####" in exported([replace(SEQUENCE, answer=answer)], "gift")


def test_anki_has_one_line_of_three_fields_for_a_note(exported):
    *header, note = exported([AWKWARD], "anki").splitlines()
    front, back, tags = note.split("\t")
    assert header[:2] == ["#separator:Tab", "#html:true"]
    assert not note.startswith("#")
    assert not re.search(r'<script|<img|<i>|\[sound|"', note)
    assert html.unescape(front) == " ".join(AWKWARD.question.split())
    assert back.startswith("<b>a-&gt;b</b>")
    assert tags == "hopsmith sequence verified"


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_csv_formulas_stay_text(exported, tmp_path, cell):
    exported([replace(AWKWARD, answer=cell)], "csv")
    with (tmp_path / "csv").open(encoding="utf-8-sig", newline="") as file:
        (row,) = csv.DictReader(file)
    assert (row["id"], row["question"], row["answer"]) == (AWKWARD.id, AWKWARD.question, f"'{cell}")
    assert row["evidence"].startswith("'=Řez™")


def test_a_source_is_cited_with_its_page_and_chunk(exported):
    evidence = (replace(SEQUENCE.evidence[0], source="a.pdf", page=3, chunk_id="c9"),)
    assert "a.pdf, page 3, chunk c9" in exported([replace(SEQUENCE, evidence=evidence)], "csv")


@pytest.mark.parametrize("to", list(Format))
def test_rejected_questions_are_never_exported(exported, to):
    refused = replace(COMPARISON, checks=Checks(True, {"accepted": False}))
    text = exported([FAILED, SEQUENCE, refused], to, documents=CORPUS)
    assert "Where was the director" in text
    assert "Which bay" not in text
    assert "released first" not in text


@pytest.mark.parametrize(
    ("records", "options", "message"),
    [
        ([], {"to": "csv"}, "there are none"),
        ([FAILED], {"to": "csv"}, "all 1 were rejected"),
        (GOOD, {"to": "pdf"}, "Choose one of ragas"),
        (GOOD, {"to": "beir"}, "--documents"),
        (GOOD * 2, {"to": "beir", "documents": CORPUS}, "2 questions have the id"),
        (GOOD, {"to": "gift", "multiple_choice": True}, "--documents"),
        (GOOD, {"to": "ragas", "multiple_choice": True}, "gift or anki"),
    ],
)
def test_a_bad_request_writes_nothing(tmp_path, records, options, message):
    with pytest.raises(HopsmithError, match=message):
        export_records(records, tmp_path / "out", **options)
    assert not list(tmp_path.iterdir())


def test_a_full_disk_leaves_the_old_files_whole(exported, tmp_path, monkeypatch):
    before = exported(GOOD, "beir", documents=CORPUS)
    write = Path.write_bytes

    def fill_up(path, data):
        write(path, data)
        if path.parent.name == "qrels":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(HopsmithError, match="No space left"):
        exported([SEQUENCE], "beir", documents=CORPUS)
    assert "".join(f.read_bytes().decode() for f in sorted(tmp_path.rglob("*.*"))) == before


def test_a_file_in_place_of_a_folder_is_a_plain_error(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(HopsmithError, match="Cannot write"):
        export_records(GOOD, tmp_path / "taken", to="beir", documents=CORPUS, overwrite=True)


def test_the_command_counts_what_it_left_out_and_guards_files(tmp_path):
    edited = replace(COMPARISON, checks=Checks(None, {"edited": True}))
    questions, output = store([SEQUENCE, edited, FAILED], tmp_path / "q.jsonl"), tmp_path / "q.csv"
    output.write_text("mine")
    command = ("export", questions, "--to", "csv", "-o")
    refused = run(*command, output)
    assert (refused.exit_code, output.read_text()) == (2, "mine")
    assert "--overwrite" in refused.stderr
    assert "is the input" in run(*command, questions, "--overwrite").stderr
    done = run(*command, output, "--overwrite")
    assert done.exit_code == 0
    assert re.search(r"Wrote 2 .*not verified.*: 1\..*rejected: 1\.", done.stderr, re.DOTALL)


def test_the_command_takes_many_documents_after_one_option(tmp_path):
    command = ("export", store(GOOD, tmp_path / "q.jsonl"), "--to", "beir", "-o", tmp_path / "set")
    assert "Unexpected argument" in run(*command, HARBOUR).stderr
    assert run(*command, "--documents", *HARBOUR.iterdir()).exit_code == 0
    assert len(read_beir(tmp_path / "set")[0]) == len(CORPUS.documents)
