"""One self-contained HTML page on which a person can read and review questions."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from hopsmith.export.documents import as_corpus
from hopsmith.export.highlights import highlights
from hopsmith.export.pages import asset, render
from hopsmith.export.passages import Locator, citation, gold_passages
from hopsmith.export.standing import ACCEPTED, EDITED, Standing, standing
from hopsmith.export.stored import Questions, as_records
from hopsmith.records import Document, Evidence, HopsmithError, Record
from hopsmith.runtime.saving import check_free, save

if TYPE_CHECKING:
    from hopsmith.corpus.files import Corpus, Paths


def write_report(
    questions: Questions,
    path: str | Path,
    *,
    documents: Paths | Corpus | None = None,
    rejected: Questions = (),
    overwrite: bool = False,
) -> int:
    """Write the page, and return the number of questions on it.

    Args:
        questions: records, or a file of them.
        path: the HTML file to write.
        documents: those that the questions came from, to show which files gave none.
        rejected: the candidates that failed a check, or a file of them.
        overwrite: replace the output if it exists.

    Raises:
        HopsmithError: if there are no questions, or the output exists.
    """
    check_free(Path(path), overwrite=overwrite, inputs=[questions, rejected, documents])
    records = [*as_records(questions), *as_records(rejected)]
    if not records:
        raise HopsmithError("No questions to report on. Make some with `hopsmith generate`.")
    save({Path(path): _page(records, as_corpus(documents))})
    return len(records)


def _page(records: Sequence[Record], corpus: Corpus | None) -> str:
    script = asset("report.js")
    documents = corpus.documents if corpus else ()
    sources = _sources(records, documents)
    coverage = Counter({document.source: 0 for document in documents})
    for record, own in zip(records, sources, strict=True):
        coverage.update(dict.fromkeys(own, int(standing(record) is not Standing.REJECTED)))
    return render(
        "report.html",
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        questions=list(zip(records, sources, strict=True)),
        coverage=coverage.most_common(),
        skipped=corpus.skipped if corpus else (),
        rejections=Counter(filter(None, map(_failure, records))).most_common(),
        review_marks=(ACCEPTED, EDITED),
        standing=standing,
        failure=_failure,
        quotations=_quotations,
        highlights=highlights,
    )


def _sources(records: Sequence[Record], documents: Sequence[Document]) -> list[list[str]]:
    """The files of each record, by the names that they have now."""
    locator = Locator(documents)
    return [
        list(dict.fromkeys((locator.find(gold) or gold).source for gold in gold_passages(record)))
        for record in records
    ]


def _failure(record: Record) -> str:
    """The name of the check that rejected `record`, if one did."""
    if standing(record) is not Standing.REJECTED:
        return ""
    failed = next((name for name, passed in record.checks.results.items() if not passed), "other")
    return "by_a_person" if failed == ACCEPTED else failed


def _quotations(record: Record) -> list[tuple[str, list[Evidence]]]:
    """The evidence in hop order, with neighbours from one place under one citation."""
    return [(place, list(own)) for place, own in groupby(record.evidence, citation)]
