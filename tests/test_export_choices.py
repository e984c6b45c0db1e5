import re
from dataclasses import replace

import pytest
from export_samples import COMPARISON, HARBOUR, INTERSECTION, make, run, sentences, store

from hopsmith.export.choices import Choices
from hopsmith.records import Document, Entity, Hop, Kind, Mention
from hopsmith.text.parsing import load_pipeline


def wrong_options(answer, kind, others, facts=()):
    """For a question whose bridge is Ann Lee. Each of `others` has a document to itself."""
    texts = ["Ann Lee wrote Dusk.", f"Ann Lee chose {answer}.", *facts]
    texts += [f"Someone chose {name}." for name in others]
    documents = [Document.from_paragraphs(t, [t], title=f"T{n}") for n, t in enumerate(texts)]
    kinds = {"Ann Lee": Kind.PERSON, "Dusk": Kind.WORK} | dict.fromkeys([answer, *others], kind)
    mentions = [
        Mention(Entity(name, kinds[name]), s, s.start + at, s.start + at + len(name))
        for document in documents
        for s in sentences(document.passages[0])
        for name in kinds
        if (at := s.text.find(name)) >= 0
    ]
    hops = [("Who wrote Dusk?", "Ann Lee"), ("What did Ann Lee choose?", answer)]
    question = "What did the writer of Dusk choose?"
    record = make("q", question, hops, ["wrote", "Lee chose"], documents=documents)
    options = Choices(mentions).options(record, 0)
    assert not options or options.count(answer) == 1
    return set(options) - {answer}


@pytest.mark.parametrize(
    ("answer", "kind", "unsafe", "safe"),
    [
        ("Emil Strand", Kind.PERSON, ["Strand", "Emil J Strand"], "Owen Pryce"),
        ("World Health Organization", Kind.ORGANISATION, ["WHO"], "Cormorant Press"),
        ("Galway", Kind.PLACE, ["Ireland", "Europe", "Clare County", "Ohio"], "Bristol"),
        ("England", Kind.PLACE, ["United Kingdom", "Bristol"], "France"),
        ("British", Kind.NATIONALITY, ["Welsh", "European", "Buddhist"], "Czech"),
        ("1987", Kind.DATE, ["6 March 1987", "the 1980s", "2 May 1990"], "1994"),
        ("6 March 1987", Kind.DATE, ["March 6, 1987", "1987"], "2 May 1990"),
        ("142 kilometres", Kind.QUANTITY, ["88 miles", "140 km", "9 acres"], "30 kilometres"),
    ],
)
def test_an_option_that_could_be_right_or_is_of_another_sort_goes(answer, kind, unsafe, safe):
    assert wrong_options(answer, kind, [*unsafe, safe]) == {safe}


def test_what_any_document_ties_to_the_chain_is_not_offered():
    facts = ["Ann Lee also chose Cork.", "Galway lies in Connacht."]
    assert wrong_options("Galway", Kind.PLACE, ["Cork", "Connacht", "Leeds"], facts) == {"Leeds"}


def test_options_that_look_like_the_answer_come_first():
    alike = {"Yale University", "Duke University", "Rice University"}
    others = ["Acme", "Globex", "Initech", "Cormorant Press", *sorted(alike)]
    assert wrong_options("Brown University", Kind.ORGANISATION, others) == alike


def test_common_nouns_get_no_options():
    assert wrong_options("novelist", Kind.ROLE, ["writer"]) == set()


def test_there_are_three_wrong_options_at_most():
    assert len(wrong_options("1987", Kind.DATE, list(map(str, range(1990, 1999))))) == 3


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ('"Winter Ferry"', "Winter Ferry"),
        ('"Now, or Never"', "Now, or Never"),
        ("Portland, Oregon", "Portland, Oregon"),
        ("the Unity Party", "Unity Party"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_comparison_offers_its_own_two_options(written, name, order):
    named = [written, '"The Salt Ledger"'][::order]
    record = replace(
        COMPARISON,
        question="Which came first, {} or {}?".format(*named),
        hops=tuple(Hop(f"When did {option} come?", "1987") for option in named),
    )
    assert sorted(Choices([]).options(record, 0)) == sorted([name, "The Salt Ledger"])


def test_the_answer_has_no_fixed_place():
    assert len({Choices([]).options(COMPARISON, seed) for seed in range(10)}) == 2


def test_the_command_writes_multiple_choice_and_says_where_it_could_not(tmp_path):
    people = ["Lena Sandoval", "Owen Pryce", "Petra Quill", "Niamh Costello"]
    nlp = load_pipeline()
    nlp.remove_pipe("ner")
    ruler = nlp.add_pipe("entity_ruler", name="ner")
    ruler.add_patterns([{"label": "PERSON", "pattern": name} for name in people])
    nlp.to_disk(tmp_path / "rules")
    unknown = replace(INTERSECTION, id="unknown", answer="Nobody")
    questions = store([INTERSECTION, unknown], tmp_path / "q.jsonl")
    options = ("--multiple-choice", "--documents", HARBOUR, "--pipeline", tmp_path / "rules")

    result = run("export", questions, "--to", "gift", "-o", tmp_path / "gift", *options)
    assert "safely wrong: 1." in result.stderr
    first, second = (tmp_path / "gift").read_text(encoding="utf-8").split("\n\n")
    assert re.findall(r"=\[html\](\w+)", first) == ["Lena"]
    assert "~[html]Niamh Costello" in first
    assert not re.search(r"~\[html\](Lena|Owen|Petra)", first)
    assert "{=Nobody ####" in second

    run("export", questions, "--to", "anki", "-o", tmp_path / "anki", *options)
    assert "<li>Niamh Costello</li>" in (tmp_path / "anki").read_text(encoding="utf-8")
