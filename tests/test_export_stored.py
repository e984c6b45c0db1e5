import json

import pytest
from export_samples import SEQUENCE, store
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hopsmith.export.stored import read_records
from hopsmith.records import Checks, Evidence, Hop, HopsmithError, Reasoning, Record

TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from('\n\r\x85\u2028"\\'), max_size=8)
NUMBER = st.integers(0, 10**6)


def several(items):
    return st.lists(items, max_size=3).map(tuple)


RECORDS = st.builds(
    Record,
    id=TEXT,
    question=TEXT,
    answer=TEXT,
    type=TEXT,
    supporting_facts=several(st.tuples(TEXT, NUMBER)),
    context=several(st.tuples(TEXT, several(TEXT))),
    reasoning=st.sampled_from(Reasoning),
    bridges=several(TEXT),
    hops=several(st.builds(Hop, TEXT, TEXT)),
    evidence=several(
        st.builds(Evidence, TEXT, TEXT, NUMBER, NUMBER, st.none() | NUMBER | TEXT, st.none() | TEXT)
    ),
    checks=st.builds(
        Checks,
        st.none() | st.booleans(),
        st.dictionaries(st.sampled_from(["grounded", "accepted", "edited"]), st.booleans()),
        st.none() | TEXT,
    ),
)


@seed(0)
@settings(max_examples=60, deadline=None, database=None)
@given(st.lists(RECORDS, max_size=3))
def test_records_survive_a_write_and_a_read(tmp_path_factory, records):
    path = store(records, tmp_path_factory.getbasetemp() / "round-trip.jsonl")
    assert read_records(path) == records


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"question": 7}, "'question' must be text"),
        ({"question": "\ud800"}, "surrogate"),
        ({"reasoning": "guess"}, "not one of sequence"),
        ({"bridges": "Marta"}, "'bridges' must be a list"),
        ({"hops": [{"question": "Who?"}]}, "'answer' is missing"),
        ({"context": [["title"]]}, "must be a pair"),
        ({"checks": {}}, "'verified' is missing"),
        ({"checks": {"verified": "false"}}, "'verified' must be true or false"),
    ],
)
def test_a_bad_record_is_named_with_its_field(tmp_path, change, message):
    path = tmp_path / "bad.jsonl"
    path.write_text(f"{json.dumps(SEQUENCE.to_dict())}\n{json.dumps(SEQUENCE.to_dict() | change)}")
    with pytest.raises(HopsmithError, match=f"record 2: .*{message}"):
        read_records(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [('{"_id": "cut', "line 1"), ("3", "must be an object"), ("[" * 100_000, "nested")],
    ids=["cut short", "no object", "deep"],
)
def test_a_file_of_something_else_is_refused(tmp_path, text, message):
    (tmp_path / "bad.jsonl").write_text(text)
    with pytest.raises(HopsmithError, match=message):
        read_records(tmp_path / "bad.jsonl")
