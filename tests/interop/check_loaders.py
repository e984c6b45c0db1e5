"""Load the exports with the tools that they are for. Run it with `make interop`.

It runs in an environment of its own, without Hopsmith. Its name keeps it out of a plain test run.
"""

import html
import json
import os
from pathlib import Path

import pytest

os.environ.update(
    RAGAS_DO_NOT_TRACK="true",
    DEEPEVAL_TELEMETRY_OPT_OUT="1",
    DEEPEVAL_DISABLE_DOTENV="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    LANGSMITH_TRACING="false",
)
EXPORTS = Path(os.environ["HOPSMITH_EXPORTS"]).resolve()
RECORDS = list(map(json.loads, (EXPORTS / "questions.jsonl").read_bytes().splitlines()))
EXPECTED = [
    (record["question"], record["answer"], ["".join(own) for _, own in record["context"]])
    for record in RECORDS
]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    """deepeval makes a folder wherever it is imported."""
    monkeypatch.chdir(tmp_path)


def test_ragas():
    from ragas import EvaluationDataset
    from ragas.testset import Testset

    testset = Testset.from_jsonl(EXPORTS / "ragas")
    for dataset in (
        testset.to_evaluation_dataset(),
        EvaluationDataset.from_jsonl(EXPORTS / "ragas"),
    ):
        assert [(s.user_input, s.reference, s.reference_contexts) for s in dataset] == EXPECTED
        assert all(len(s.reference_context_ids) == 2 for s in dataset)


def test_deepeval():
    from deepeval.dataset import EvaluationDataset

    dataset = EvaluationDataset()
    dataset.add_goldens_from_json_file(str(EXPORTS / "deepeval"))
    assert [(g.input, g.expected_output, g.context) for g in dataset.goldens] == EXPECTED
    assert [g.additional_metadata["id"] for g in dataset.goldens] == [r["_id"] for r in RECORDS]


def test_llamaindex():
    from llama_index.core.llama_dataset import LabelledRagDataset

    examples = LabelledRagDataset.from_json(str(EXPORTS / "llamaindex")).examples
    assert [(e.query, e.reference_answer, e.reference_contexts) for e in examples] == EXPECTED
    assert {example.query_by.model_name for example in examples} == {"hopsmith"}


def test_beir():
    from beir.datasets.data_loader import GenericDataLoader

    corpus, queries, qrels = GenericDataLoader(str(EXPORTS / "beir")).load("test")
    loaded = [(queries[q], [corpus[key]["text"] for key in qrels[q]]) for q in queries]
    assert loaded == [(question, contexts) for question, _, contexts in EXPECTED]
    assert len(corpus) > len({key for own in qrels.values() for key in own})


def test_anki(tmp_path):
    from anki.collection import Collection, ImportCsvRequest

    collection, path = Collection(str(tmp_path / "cards.anki2")), str(EXPORTS / "anki")
    metadata = collection.get_csv_metadata(path, None)
    collection.import_csv(ImportCsvRequest(path=path, metadata=metadata))
    notes = [collection.get_note(key) for key in sorted(collection.find_notes("tag:verified"))]
    collection.close()
    assert [html.unescape(n["Front"]) for n in notes] == [" ".join(e[0].split()) for e in EXPECTED]
