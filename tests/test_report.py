import shutil
from dataclasses import replace

import pytest
from export_samples import (
    AWKWARD,
    AWKWARD_DOCUMENTS,
    COMPARISON,
    CORPUS,
    FAILED,
    GOOD,
    HARBOUR,
    INTERSECTION,
    SEQUENCE,
    run,
    store,
)
from playwright.sync_api import sync_playwright

from hopsmith import Answer, Attention, Evidence, write_answer_page
from hopsmith.corpus.files import Corpus
from hopsmith.export.highlights import highlights
from hopsmith.export.report import write_report
from hopsmith.export.stored import read_records
from hopsmith.records import HopsmithError, Skipped


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture
def show(browser, tmp_path):
    """Opens a report. Whatever a test does there, the page may ask for nothing and log nothing."""
    path, requests, complaints = tmp_path / "report.html", set(), []
    context = browser.new_context(offline=True)
    context.on("request", lambda request: requests.add(request.url))
    context.on("console", lambda message: complaints.append(message.text))
    context.on("weberror", lambda error: complaints.append(error.error))

    def open_report(records=GOOD, **options):
        write_report(records, path, overwrite=True, **options)
        page = context.new_page()
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert (requests, complaints) == ({path.as_uri()}, [])


def texts(within, selector):
    return [" ".join(text.split()) for text in within.locator(selector).all_text_contents()]


def visible(page):
    return texts(page, "article:not([hidden]) h2")


def download(page, which):
    with page.expect_download() as started:
        page.click(f"#download-{which}")
    return read_records(started.value.path())


def edit(page, index, **fields):
    page.locator(".edit").nth(index).click()
    for name, value in fields.items():
        page.fill(f"dialog [name={name}]", value)
    page.click("text=Save and accept")


def test_a_question_shows_its_chain_evidence_source_and_checks(show):
    sequence, intersection, comparison = show().locator("article").all()
    assert texts(sequence, ".step") == [hop.question for hop in SEQUENCE.hops]
    assert texts(sequence, ".node") == ["Marta Kovář", "Olomouc"]
    assert texts(sequence, "mark.bridge") == ["Marta Kovář"] * 2
    assert texts(sequence, "mark.answer") == ["Olomouc"]
    assert " ".join(texts(sequence, "blockquote p")) == " ".join(e.text for e in SEQUENCE.evidence)
    assert texts(sequence, "cite")[1].endswith("marta-kovar.md")
    assert texts(sequence, ".passed") == ["well formed", "every hop needed", "reads back"]
    assert texts(intersection, ".node") == ["Lena Sandoval"]
    assert texts(comparison, ".node") == ["18 November 1994", "6 March 1987", "The Salt Ledger"]


def test_markup_in_a_document_stays_text(show):
    corpus = Corpus(AWKWARD_DOCUMENTS, (Skipped("<img src=y>", "<script>"),))
    page = show([AWKWARD], documents=corpus)
    assert "<script>document.title='run'</script>" in texts(page, "blockquote")[0]
    assert download(page, "kept") == [AWKWARD]
    edit(page, 0, question="<img src=z>?")
    assert visible(page) == ["<img src=z>?"]
    assert texts(page, "#skipped p") == ["<img src=y>: <script>"]
    assert page.title() == "Hopsmith report"
    assert (page.locator("script").count(), page.locator("img, i").count()) == (1, 0)


def test_coverage_and_rejections_are_counted_and_filter(show):
    page = show(documents=CORPUS, rejected=[FAILED])
    assert texts(page, "#coverage .count") == ["3", "2", "1"] + ["0"] * 7
    assert "3 of 10 files" in texts(page, "#coverage p")[0]
    assert texts(page, "#rejections li") == ["nothing given away 1"]
    page.click("#rejections button")
    assert visible(page) == [FAILED.question]
    assert texts(page, "article:not([hidden]) .reason") == [FAILED.checks.reason]
    page.click("#rejections button")
    page.click("#coverage button:has-text('winter-ferry')")
    assert visible(page) == [INTERSECTION.question, COMPARISON.question]


def test_filters_narrow_the_list_but_not_the_download(show):
    page = show(rejected=[FAILED])
    page.select_option("#status", "verified")
    assert visible(page) == [record.question for record in GOOD]
    page.fill("#search", "DRAMA")
    assert visible(page) == [SEQUENCE.question, COMPARISON.question]
    page.select_option("#reasoning", "comparison")
    assert visible(page) == [COMPARISON.question]
    assert download(page, "all") == [*GOOD, FAILED]


def test_a_review_reaches_the_download_and_an_edit_loses_the_verdict(show):
    page = show(rejected=[FAILED])
    page.locator(".accept").nth(0).click()
    page.locator(".reject").nth(1).click()
    edit(page, 2, answer="Winter Ferry")
    assert texts(page, ".badge") == ["verified", "rejected", "unverified", "rejected"]
    accepted, rejected, edited, _ = download(page, "all")
    assert (accepted.checks.verified, accepted.checks.results["accepted"]) == (True, True)
    assert (rejected.checks.verified, rejected.checks.reason) == (False, "rejected by a person")
    assert (edited.answer, edited.checks.verified) == ("Winter Ferry", None)
    assert edited.checks.results == {"edited": True, "accepted": True}
    assert download(page, "kept") == [accepted, edited]

    later = show([rejected, edited])
    assert download(later, "all") == [rejected, edited]
    later.locator(".accept").nth(0).click()
    assert texts(later, ".badge") == ["unverified", "unverified"]


def test_undoing_restores_the_record(show):
    page = show()
    edit(page, 0, question="Where?")
    page.locator(".undo").nth(0).click()
    page.locator(".reject").nth(1).click(click_count=2)
    assert download(page, "all") == GOOD


def test_a_failed_question_is_kept_only_once_it_is_really_edited(show):
    page = show([FAILED])
    assert not page.is_visible(".accept")
    edit(page, 0, question=f" {FAILED.question} ")
    assert download(page, "kept") == []
    edit(page, 0, question="  ")
    assert page.is_visible("dialog")
    page.click("#cancel")
    edit(page, 0, question="Which bay does the river of Port Averil flow into?")
    assert [record.checks.verified for record in download(page, "kept")] == [None]


def test_only_whole_names_and_numbers_are_highlighted():
    record = replace(SEQUENCE, answer="18", bridges=("Port", "Port (Old) Town"))
    text = "Portland, port (old)  town: 18,400 in 2018, or 18."
    pieces = list(highlights(text, record))
    assert "".join(piece for piece, _ in pieces) == text
    assert [p for p in pieces if p[1]] == [("port (old)  town", "bridge"), ("18", "answer")]


def test_no_questions_make_no_page(tmp_path):
    with pytest.raises(HopsmithError, match="No questions"):
        write_report([], tmp_path / "report.html")


def test_the_command_writes_the_same_page_again_only_when_told_to(tmp_path):
    page = tmp_path / "report.html"
    command = ["report", store(GOOD, tmp_path / "q.jsonl"), "-o", page, "--documents", HARBOUR]
    command += ["--rejected", store([FAILED], tmp_path / "rejected.jsonl")]
    assert "Wrote 4 questions" in run(*command).stderr
    first = page.read_bytes()
    assert run(*command).exit_code == 2
    assert run(*command, "--overwrite").exit_code == 0
    assert page.read_bytes() == first


def test_the_heat_map_is_darkest_at_the_most_attention_and_shows_markup_as_text(browser, tmp_path):
    markup, requests = "<script>alert(1)</script>", []
    answer = Answer("Who paints?", "Ann", 0.9, (Evidence("a.md", f"Ann {markup}", 0, 29),))
    weights = ((0.8, 0.1, 0.1), (0.2, 0.3, 0.5))
    attention = Attention(("Who", " paints"), ("Ann", f" {markup}", " Tide"), (0, 2), weights)
    write_answer_page(answer, [attention], tmp_path / "answer.html")
    page = browser.new_context(offline=True).new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "answer.html").as_uri())
    assert page.locator("tbody th").all_inner_texts() == ["Ann", markup, "Tide"]
    assert page.locator("script").count() == 0
    colours = page.locator("td").evaluate_all(
        "all => all.map(c => getComputedStyle(c).backgroundColor)"
    )
    opacities = [float(colour.rstrip(")").rpartition("/")[2]) for colour in colours]
    assert opacities.index(max(opacities)) == 0
    assert opacities[2] == opacities[4] < opacities[5]
    assert requests == [page.url]
