"""Test sets for ragas, deepeval and LlamaIndex. Their JSON is ASCII, so any locale reads it."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from hopsmith.export.passages import gold_passages, passage_id
from hopsmith.export.standing import EDITED, Standing, standing
from hopsmith.records import Record


def json_lines(rows: Iterable[dict[str, Any]]) -> str:
    """One object a line, with no blank lines."""
    return "".join(f"{json.dumps(row)}\n" for row in rows)


def ragas(records: Sequence[Record]) -> str:
    """For ``Testset.from_jsonl`` and ``EvaluationDataset.from_jsonl``."""
    return json_lines(
        {
            "user_input": record.question,
            "reference": record.answer,
            "reference_contexts": _contexts(record),
            "reference_context_ids": [passage_id(p) for p in gold_passages(record)],
            "synthesizer_name": f"hopsmith_{record.reasoning}",
        }
        for record in records
    )


def deepeval(records: Sequence[Record]) -> str:
    """For ``EvaluationDataset.add_goldens_from_json_file``."""
    goldens = [
        {
            "input": record.question,
            "expected_output": record.answer,
            "context": _contexts(record),
            "source_file": record.evidence[-1].source if record.evidence else None,
            "additional_metadata": {
                "id": record.id,
                "verified": standing(record) is Standing.VERIFIED,
                "context_ids": [passage_id(p) for p in gold_passages(record)],
                **{key: stored[key] for key in ("reasoning", "bridges", "hops", "evidence")},
            },
        }
        for record, stored in ((record, record.to_dict()) for record in records)
    ]
    return json.dumps(goldens, indent=2) + "\n"


def llamaindex(records: Sequence[Record]) -> str:
    """For ``LabelledRagDataset.from_json``."""
    examples = [
        {
            "query": record.question,
            "query_by": _author(record),
            "reference_contexts": _contexts(record),
            "reference_answer": record.answer,
            "reference_answer_by": _author(record),
        }
        for record in records
    ]
    return json.dumps({"examples": examples}, indent=2) + "\n"


def _contexts(record: Record) -> list[str]:
    return [passage.text for passage in gold_passages(record)]


def _author(record: Record) -> dict[str, str]:
    if record.checks.results.get(EDITED):
        return {"model_name": "", "type": "human"}
    return {"model_name": "hopsmith", "type": "ai"}
