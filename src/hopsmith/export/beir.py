"""A retrieval benchmark in BEIR's layout."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from hopsmith.export.passages import Locator, gold_passages, passage_id
from hopsmith.export.testsets import json_lines
from hopsmith.records import Document, HopsmithError, Passage, Record
from hopsmith.records.documents import PASSAGE_BREAK

FILES = ("corpus.jsonl", "queries.jsonl", "qrels/test.tsv")


def beir(records: Sequence[Record], documents: Sequence[Document]) -> tuple[str, str, str]:
    """The text of each of `FILES`. The corpus holds every passage of `documents`."""
    ids = _ids([passage for document in documents for passage in document.passages])
    return _corpus(ids), _queries(records), _qrels(records, Locator(documents), ids)


def _ids(passages: Sequence[Passage]) -> dict[Passage, str]:
    """Where each file numbers its chunks afresh, the source tells them apart."""
    users = Counter(key for key, _ in {(passage_id(p), p.source) for p in passages})
    return {
        p: passage_id(p) if users[passage_id(p)] == 1 else f"{p.source}#{passage_id(p)}"
        for p in passages
    }


def _corpus(ids: Mapping[Passage, str]) -> str:
    """The paragraphs of one of the user's chunks share its id, so they make one entry."""
    entries: dict[str, list[Passage]] = defaultdict(list)
    for passage, key in ids.items():
        entries[key].append(passage)
    return json_lines(
        {"_id": key, "title": own[0].title, "text": PASSAGE_BREAK.join(p.text for p in own)}
        for key, own in entries.items()
    )


def _queries(records: Sequence[Record]) -> str:
    key, count = Counter(record.id for record in records).most_common(1)[0]
    if count > 1:
        raise HopsmithError(f"{count} questions have the id {key!r}. Remove the repeats.")
    return json_lines({"_id": record.id, "text": record.question} for record in records)


def _qrels(records: Sequence[Record], locator: Locator, ids: Mapping[Passage, str]) -> str:
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(("query-id", "corpus-id", "score"))
    for record in records:
        relevant = dict.fromkeys(ids[passage] for passage in _relevant(record, locator))
        writer.writerows((record.id, key, 1) for key in relevant)
    return table.getvalue()


def _relevant(record: Record, locator: Locator) -> Iterator[Passage]:
    for gold in gold_passages(record):
        passage = locator.find(gold)
        if passage is None:
            raise HopsmithError(
                f"The evidence of question {record.id}, from {gold.source}, is not in the "
                "documents. Give --documents the files that the questions were made from."
            )
        yield passage
