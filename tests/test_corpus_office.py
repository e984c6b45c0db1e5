"""PDF and DOCX, on files that are written here."""

import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from hopsmith import Evidence, HopsmithError, load_corpus
from hopsmith.records import Sentence

FIRST = (
    "Marta Kovar is a painter who was born in the harbour town of Port Averil in 1961. She "
    "founded the Lantern Theatre Company with Idris Halloran, and designed all of its sets."
)
SECOND = (
    "The company’s first play was “Winter Ferry”, which opened at the Café Royal in 1988 and "
    "then toured the towns of the Skerne River for the next two years."
)


def pdf(*pages, trailer=""):
    """A PDF whose pages are lists of (x, y, size, text)."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "\n".join(
            f"BT /F {size} Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET"
            for x, y, size, text in page
        )
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>"
        )
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}"
    return f"{body}{table}{end}\n%%EOF\n".encode()


def column(lines, *, x=72, top=660):
    return [(x, top - 12 * n, 10, line) for n, line in enumerate(lines)]


def load(file, content=None):
    if content is not None:
        file.write_bytes(content)
    (document,) = load_corpus(file).documents
    return document


def texts(document):
    return [passage.text for passage in document.passages]


def test_pdf_paragraphs_run_across_pages_without_the_furniture(tmp_path):
    def furniture(number):
        return [(72, 750, 10, "This report is private."), (300, 40, 10, f"Page {number} of 2")]

    lines = textwrap.wrap(FIRST, 50)
    one = [*furniture(1), (72, 700, 18, "Marta Kovar"), *column(lines[:1])]
    two = [*column(lines[1:]), *column(textwrap.wrap(SECOND, 50), top=590), *furniture(2)]
    document = load(tmp_path / "a.pdf", pdf(one, two))
    assert (document.title, texts(document)) == ("Marta Kovar", [FIRST, SECOND])

    passage, second = document.passages[0], FIRST.index("She")
    sentences = [Sentence(passage, 0, 0, second - 1), Sentence(passage, 1, second, len(FIRST))]
    assert [Evidence.from_sentence(s).page for s in sentences] == [1, 2]
    assert document.passages[1].page == 2


def test_pdf_hyphens_stay_only_where_they_belong(tmp_path):
    lines = ["The Kovar Founda-", "tion is a well-", "known Anglo-", "Czech trust with a co-"]
    lines += ["owner, and its co-owner is a painter."]
    assert texts(load(tmp_path / "a.pdf", pdf(column(lines)))) == [
        "The Kovar Foundation is a well-known Anglo-Czech trust with a co-owner, and its "
        "co-owner is a painter."
    ]


def test_pdf_columns_are_read_in_turn(tmp_path):
    lines = textwrap.wrap(FIRST, 36)
    page = column(lines[:3]) + column(lines[3:], x=320)
    assert texts(load(tmp_path / "a.pdf", pdf(page))) == [FIRST]


def test_pdf_tables_and_headings_go(tmp_path):
    table = [(x, y, 10, "It was sold.") for y in (560, 548) for x in (72, 250, 400)]
    page = [*column(textwrap.wrap(FIRST, 70)), (72, 590, 10, "Sales by year"), *table]
    assert texts(load(tmp_path / "a.pdf", pdf(page))) == [FIRST]


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("scan.pdf", pdf([]), "OCR"),
        ("locked.pdf", pdf(column([FIRST]), trailer=f"{LOCK} /ID [<00> <00>]"), "encrypted"),
        ("cut.pdf", pdf(column([FIRST]))[:60], "corrupt"),
        ("cut.docx", b"PK\x03\x04 and no more", "corrupt"),
    ],
    ids=["scanned", "encrypted", "corrupt-pdf", "corrupt-docx"],
)
def test_an_unreadable_file_is_named_and_skipped(tmp_path, name, content, cause):
    (tmp_path / "good.txt").write_text(FIRST)
    (tmp_path / name).write_bytes(content)
    corpus = load_corpus(tmp_path)
    (skipped,) = corpus.skipped
    assert [document.text for document in corpus.documents] == [FIRST]
    assert skipped.source.endswith(name)
    assert cause in skipped.reason


def test_docx_keeps_only_the_prose_with_changes_accepted(tmp_path):
    word = docx.Document()
    word.sections[0].header.paragraphs[0].text = "This report is private."
    word.add_heading("Marta Kovar", 0)
    word.add_paragraph(FIRST)
    word.add_heading("Plays", 1)
    word.add_table(1, 1).cell(0, 0).text = "It was sold."
    word.add_paragraph("A view of the harbour.", style="Caption")
    edited = word.add_paragraph("She lives in ", style="List Bullet")
    edited.add_run("secret ").font.hidden = True
    for change, run in (("del", "<w:delText>Rome.</w:delText>"), ("ins", "<w:t>Oslo.</w:t>")):
        edited._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r>{run}</w:r></w:{change}>"))
    word.save(tmp_path / "a.docx")
    document = load(tmp_path / "a.docx")
    assert (document.title, texts(document)) == ("Marta Kovar", [FIRST, "She lives in Oslo."])


@pytest.mark.parametrize(("stated", "title"), [("Marta Kovar", "Marta Kovar"), ("Template", "")])
def test_a_title_in_the_properties_counts_only_if_the_text_has_it(tmp_path, stated, title):
    word = docx.Document()
    word.core_properties.title = stated
    word.add_paragraph(FIRST)
    word.save(tmp_path / "a.docx")
    content = pdf(column(textwrap.wrap(FIRST, 70)), trailer=f"/Info << /Title ({stated}) >>")
    assert load(tmp_path / "a.docx").title == load(tmp_path / "a.pdf", content).title == title


def test_a_docx_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("hopsmith.corpus.word.LARGEST_FILE", 1000)
    docx.Document().save(tmp_path / "a.docx")
    with pytest.raises(HopsmithError, match="larger than"):
        load_corpus(tmp_path)


def test_a_pdf_and_its_docx_are_one_document(tmp_path):
    word = docx.Document()
    word.add_paragraph(FIRST)
    word.add_paragraph(SECOND)
    word.save(tmp_path / "a.docx")
    pages = (column(textwrap.wrap(text, 60)) for text in (FIRST, SECOND.replace("’", "'")))
    (tmp_path / "a.pdf").write_bytes(pdf(*pages))
    corpus = load_corpus(tmp_path)
    assert [texts(document) for document in corpus.documents] == [[FIRST, SECOND]]
    assert [item.reason for item in corpus.skipped] == [f"a copy of {tmp_path.as_posix()}/a.docx"]
