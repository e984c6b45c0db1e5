"""HotpotQA's distractor setting: the gold paragraphs, hidden among others on the same subject."""

import json
from collections.abc import Sequence

from hopsmith.corpus.distractors import Distractors
from hopsmith.export.passages import gold_passages
from hopsmith.records import Document, Record


def hotpotqa(records: Sequence[Record], documents: Sequence[Document], seed: int) -> str:
    """The official JSON array. With no `documents`, the other questions lend their passages."""
    passages = [passage for document in documents for passage in document.passages]
    distractors = Distractors(passages or [p for r in records for p in gold_passages(r)])
    examples = [
        {
            "_id": record.id,
            "question": record.question,
            "answer": record.answer,
            "type": record.type,
            "supporting_facts": record.supporting_facts,
            "context": distractors.context(record, seed),
        }
        for record in records
    ]
    return json.dumps(examples) + "\n"
