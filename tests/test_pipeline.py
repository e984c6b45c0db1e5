from collections import Counter
from dataclasses import replace

import pytest

from hopsmith import Checks, HopsmithError, Only, Reasoning, load_corpus, write_records
from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.search import find_chains
from hopsmith.generator.joining import join
from hopsmith.pipeline.assembly import make_record
from hopsmith.pipeline.duplicates import Asked
from hopsmith.pipeline.schedule import Schedule
from hopsmith.pipeline.shortlist import Shortlist
from hopsmith.text.analysis import analyse

PASSED = Checks(True, {})


@pytest.fixture(scope="module")
def graph(harbour, nlp):
    return EntityGraph(list(analyse(load_corpus(harbour).documents, nlp)))


@pytest.fixture(scope="module")
def chains(graph):
    return find_chains(graph)


@pytest.fixture(scope="module")
def candidate(chains):
    chain = next(c for c in chains if c.answer.text == "Olomouc" and len(c.sources) == 2)
    return join(chain, ["the director of [X]", "Where was [X] born?"])


@pytest.fixture(scope="module")
def records(candidate, graph):
    record = make_record(candidate, PASSED, graph)
    return [replace(record, id=str(number)) for number in range(3)]


def test_the_schedule_spreads_over_kinds_and_files_and_prefers_two_documents(chains):
    first = Schedule(chains, 0).take(12, lambda chain: True)
    assert {chain.reasoning for chain in first} == set(Reasoning)
    assert all(len(chain.sources) > 1 for chain in first)
    assert max(Counter(source for chain in first for source in chain.sources).values()) <= 5


def test_the_schedule_hands_out_every_chain_once_in_an_order_that_the_seed_sets(chains):
    one, again, other = (Schedule(chains, seed).take(10**6, lambda c: True) for seed in (1, 1, 2))
    assert one == again != other
    assert Counter(one) == Counter(chains)


def test_doubtful_candidates_wait_for_as_long_as_promising_ones_come(candidate):
    shortlist = Shortlist()
    for confidence in (0.35, 0.9, 0.5, None, 0.8, 0.4):
        shortlist.add(replace(candidate, confidence=confidence))
    assert [c.confidence for c in shortlist.take(2)] == [None, 0.9, 0.8]
    assert [c.confidence for c in shortlist.take(2)] == [0.5, 0.4]
    assert [c.confidence for c in shortlist.take(2)] == [0.35]
    assert not shortlist


def test_what_many_questions_already_ask_waits_for_any_fair_one(candidate, chains):
    shortlist = Shortlist()
    other = replace(candidate, chain=next(c for c in chains if "born" not in c.steps[-1].relation))
    for _ in range(5):
        shortlist.accept(candidate)
    shortlist.add(replace(candidate, confidence=0.9))
    for confidence in (0.55, 0.65):
        shortlist.add(replace(other, confidence=confidence))
    assert shortlist.take(0) == []
    assert [c.confidence for c in shortlist.take(3)] == [0.65, 0.9, 0.55]


def test_only_limits_the_chains(chains):
    far = list(filter(Only(hops=3, across_documents=True).admits, chains))
    assert {len(chain.sources) for chain in far} == {3}
    compared = filter(Only(reasoning=[Reasoning.COMPARISON]).admits, chains)
    assert {chain.reasoning for chain in compared} == {Reasoning.COMPARISON}


def test_the_same_fact_in_other_words_is_a_duplicate(candidate):
    asked, reworded = Asked(), replace(candidate, question="Which town saw that birth?")
    assert not asked.check(candidate, Checks(False, {})).verified
    assert asked.check(candidate, PASSED).verified
    assert not asked.check(reworded, PASSED).verified


def test_supporting_facts_point_at_the_evidence(records):
    context = dict(records[0].context)
    supporting = [context[title][index].strip() for title, index in records[0].supporting_facts]
    assert supporting == [evidence.text for evidence in records[0].evidence]
    assert records[0].bridges == ("Marta Kovář",)


def test_a_file_cut_off_anywhere_is_completed_to_the_same_bytes(tmp_path, records):
    path = tmp_path / "questions.jsonl"
    write_records(records, path)
    whole = path.read_bytes()
    for size in range(0, len(whole) + 1, len(whole) // 15):
        path.write_bytes(whole[:size])
        write_records(records, path)
        assert path.read_bytes() == whole


@pytest.mark.parametrize("kept", [slice(1, None), slice(None)])
def test_other_work_is_kept_unless_overwritten(tmp_path, records, kept):
    path = tmp_path / "questions.jsonl"
    write_records(records[kept], path)
    before = path.read_bytes()
    with pytest.raises(HopsmithError, match="other work"):
        write_records(records[:2], path)
    assert path.read_bytes() == before
    write_records(records[:1], path, overwrite=True)
    assert path.read_text(encoding="utf-8") == records[0].to_json() + "\n"
