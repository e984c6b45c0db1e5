import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopsmith import Document, HopsmithError
from hopsmith.records import Kind, Link
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline


def facts(analysis):
    return {
        (f.subject.mention.entity.name, f.relation, f.object.mention.entity.name)
        for f in analysis.facts
    }


def links(analysis):
    return {(m.text, m.entity.name) for m in analysis.mentions if m.link is not Link.NAME}


def test_a_biography_gives_its_dates_and_resolves_its_pronoun_and_surname(parse):
    (analysis,) = parse(
        "Ruth Okonedo: Ruth Ada Okonedo (9 January 1931 – 27 June 2010) was a Nigerian novelist. "
        "She was born in Lagos. Okonedo founded Cormorant Press."
    )
    assert facts(analysis) >= {
        ("Ruth Okonedo", "born on", "9 January 1931"),
        ("Ruth Okonedo", "died on", "27 June 2010"),
        ("Ruth Okonedo", "born in", "Lagos"),
        ("Ruth Okonedo", "founded", "Cormorant Press"),
    }


def test_a_title_that_reads_as_grammar_stays_one_name(parse):
    (analysis,) = parse(
        "Take Her to the Sea: Take Her to the Sea is a 2010 film directed by Anna Berg. "
        "The film was released in 2011."
    )
    assert ("Take Her to the Sea", "directed by", "Anna Berg") in facts(analysis)
    assert links(analysis) == {("The film", "Take Her to the Sea")}


@pytest.mark.parametrize(
    "text",
    [
        "In 1990 John Marsh met Peter Vance. He was born in Leeds.",
        "The firm hired Anna Berg and Lucas Berg. Berg was born in Oslo.",
        "John Marsh has a son. He was born in 1999.",
        '"Winter Ferry" inspired a sequel. It was released in 2005.',
        "Tom Hale Jr. is a singer. Tom Hale was born in 1920.",
    ],
)
def test_a_mention_with_two_candidates_is_left_alone(parse, text):
    assert not links(parse(text)[0])


def test_an_acronym_means_the_name_before_it(parse):
    (analysis,) = parse(
        "The Harbour Safety Agency (HSA) was founded in 1950. The HSA is based in Bristol."
    )
    assert ("Harbour Safety Agency", "based in", "Bristol") in facts(analysis)


@pytest.mark.parametrize(
    "text",
    [
        "Anna Berg did not join Microsoft.",
        "Anna Berg almost joined Microsoft.",
        "Neither Anna Berg nor her son joined Microsoft.",
        "Anna Berg might join Microsoft.",
        "Critics claimed that Anna Berg joined Microsoft.",
        'He shouted, "Anna Berg joined Microsoft, you fool."',
        "Did Anna Berg join Microsoft?",
    ],
)
def test_what_is_not_asserted_is_no_fact(parse, text):
    assert facts(parse("Anna Berg joined Microsoft.")[0])
    assert not facts(parse(text)[0])


def test_a_date_that_needs_the_document_is_no_mention(parse):
    (analysis,) = parse("Anna Berg resigned on Tuesday, and left on March 3.")
    assert not [m for m in analysis.mentions if m.entity.kind is Kind.DATE]


PIECES = [
    "Anna Berg",
    "(born 1950)",
    "was",
    "born in",
    "Łódź",
    '"',
    "(",
    ")",
    ".",
    "She",
    "  ",
    "’s",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), max_size=3))
def test_sentences_and_mentions_slice_back_to_the_document(nlp, paragraphs):
    document = Document.from_paragraphs("any", paragraphs, title="Anna Berg")
    (analysis,) = analyse([document], nlp)
    for item in (*analysis.sentences, *analysis.mentions):
        assert item.text == document.text[item.start : item.end]
    for mention in analysis.mentions:
        assert mention.sentence.start <= mention.start < mention.end <= mention.sentence.end


def test_a_missing_pipeline_is_named():
    with pytest.raises(HopsmithError, match="no_such_pipeline"):
        load_pipeline("no_such_pipeline")
