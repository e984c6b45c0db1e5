from dataclasses import replace

import pytest

from hopsmith.chains.search import find_chains
from hopsmith.generator.joining import join
from hopsmith.reader.decoding import Reading
from hopsmith.verify.agreement import agrees
from hopsmith.verify.alone import leans_on_context
from hopsmith.verify.checker import Checker
from hopsmith.verify.reading import Probes
from hopsmith.verify.wording import gives_away, ungrounded

CORPUS = (
    "Winter Ferry: Winter Ferry is a 1994 film directed by Idris Halloran.",
    "Idris Halloran: Idris Halloran is a director. Halloran was born in Galway, near Acme Works.",
)
CLUE, ASK = "the director of [X]", "Where was [X] born?"


class Oracle:
    """Answers with the first of its names that the text holds."""

    def __init__(self, where=("Galway", "Cork"), margin=9.0):
        self.where, self.margin = where, margin

    def read(self, queries):
        readings = []
        for query in queries:
            names = self.where if query.question.startswith("Where") else ["Idris Halloran"]
            found = next((name for name in names if name in repr(query.paragraphs)), None)
            readings.append(Reading(found or "", self.margin if found else -9.0))
        return readings


@pytest.fixture(scope="module")
def verdict(graph_of, nlp):
    def check(clue=CLUE, ask=ASK, reader=None, also=(), confidence=None):
        graph = graph_of(*CORPUS, *also)
        chain = next(
            chain
            for chain in find_chains(graph)
            if chain.sources == ("0", "1") and chain.answer.text == "Galway"
        )
        candidate = replace(join(chain, [clue, ask]), confidence=confidence)
        (checks,) = Checker(graph, nlp, reader or Oracle()).check([candidate])
        assert checks.verified == all(checks.results.values()) == (checks.reason is None)
        return next((name for name, passed in checks.results.items() if not passed), None)

    return check


def test_a_good_question_passes(verdict):
    assert verdict() is None
    assert verdict("the man who made [X]", "Where is [X] from?") is None


@pytest.mark.parametrize(
    ("clue", "ask", "failed"),
    [
        (CLUE, "Where was the [X] born?", "well_formed"),
        (CLUE, "Where is [X]'s birthplace?", "well_formed"),
        (CLUE, "Where was was was [X] born?", "well_formed"),
        (CLUE, "Where in Galway was [X] born?", "nothing_given_away"),
        ("the Halloran who directed [X]", ASK, "nothing_given_away"),
        ("the 1995 director of [X]", ASK, "grounded"),
        ("the French director of [X]", ASK, "grounded"),
        (CLUE, "Where near Acme Works was [X] born?", "every_hop_needed"),
        ("the star of [X]", ASK, "stands_alone"),
        ("the author of [X]", ASK, "right_type"),
        ("the company that made [X]", ASK, "right_type"),
        ("the man hired by [X]", "Where was [X] in 1990?", "well_formed"),
        ("the friend of [X]", ASK, "stands_alone"),
        (CLUE, "Where was [X] released?", "right_type"),
        (CLUE, "Where was [X] a explorer?", "well_formed"),
        ("the man who was born for [X]", ASK, "well_formed"),
        (CLUE, "Where near Acme was [X] born?", "every_hop_needed"),
        ("the outgoing director of [X]", ASK, "stands_alone"),
        ("the person who won [X]", ASK, "stands_alone"),
        (CLUE, "Which town is where [X] was born in?", "well_formed"),
        ("the man who made [X]", "Where was [X] born in the west?", "well_formed"),
        (CLUE, "Where was [X] born last year?", "stands_alone"),
        (CLUE, "Where was [X] born during the storm?", "stands_alone"),
    ],
)
def test_bad_wording_fails_its_check(verdict, clue, ask, failed):
    assert verdict(clue, ask) == failed


def test_the_critic_must_give_a_fair_chance(verdict):
    assert (verdict(confidence=0.59), verdict(confidence=0.6)) == ("likely_good", None)


def test_a_former_holder_is_not_the_holder(graph_of):
    graph = graph_of(CORPUS[0].replace(".", ", a former mayor."), CORPUS[1])
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway" and len(c.sources) > 1)
    assert "former mayor" in ungrounded(join(chain, ["the mayor who made [X]", ASK]))
    assert ungrounded(join(chain, ["the former mayor who made [X]", ASK])) is None


def test_a_relation_may_not_be_turned_round(graph_of):
    graph = graph_of("Tom Hart: Tom Hart is the older brother of Idris Halloran.", CORPUS[1])
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway")
    assert "is the brother" in ungrounded(join(chain, ["the older brother of [X]", ASK]))
    assert ungrounded(join(chain, ["the person whose older brother is [X]", ASK])) is None


@pytest.mark.parametrize(("noun", "fails"), [("uncle", False), ("father", True), ("niece", True)])
def test_a_family_tie_must_be_the_one_that_is_stated(graph_of, noun, fails):
    graph = graph_of("Tom Hart: Tom Hart is a nephew of Idris Halloran.", CORPUS[1])
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway")
    assert bool(ungrounded(join(chain, [f"the {noun} of [X]", ASK]))) == fails


def test_a_start_of_one_word_is_given_its_noun(graph_of):
    graph = graph_of("Mirrors: Mirrors is a band founded by Idris Halloran.", CORPUS[1])
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway")
    question = join(chain, ["the founder of [X]", ASK]).question
    assert question == "Where was the founder of the band Mirrors born?"


def test_a_post_that_was_held_for_a_time_needs_its_years(graph_of, nlp):
    graph = graph_of(
        "Nova Bank: Nova Bank is a bank. "
        "From 1990 to 1994, Idris Halloran was the chairman of Nova Bank.",
        CORPUS[1],
    )
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway")
    for clue, fails in (("the chairman of [X]", True), ("the chairman of [X] in 1990", False)):
        assert bool(leans_on_context(graph, nlp, join(chain, [clue, ASK]))) == fails


def test_a_films_year_may_not_be_the_answers(graph_of):
    graph = graph_of(CORPUS[0], "Idris Halloran: Idris Halloran died on 2 March 1994.")
    chain = next(c for c in find_chains(graph) if c.answer.text == "2 March 1994")
    assert "2 March 1994" in gives_away(join(chain, [CLUE, "When did [X] die?"]))


def test_a_titles_qualifier_may_not_name_the_bridge(graph_of):
    graph = graph_of(CORPUS[0].replace(":", " (Halloran film):"), CORPUS[1])
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway" and len(c.sources) > 1)
    assert "Idris Halloran" in gives_away(join(chain, [CLUE, ASK]))


def test_a_hop_must_read_back_and_beat_no_answer(verdict):
    assert verdict(reader=Oracle(where=["Acme Works"])) == "hops_read_back"
    assert verdict(reader=Oracle(margin=-0.1)) == "hops_read_back"


def test_a_rival_answer_elsewhere_in_the_corpus_fails(verdict):
    assert verdict(also=["Cork is known as the birthplace of Idris Halloran."]) == "no_rival_answer"
    assert verdict(also=["Cork is known as the birthplace of Petra Quill."]) is None


def test_another_passage_that_answers_alone_fails(verdict):
    assert verdict(also=["The man behind Winter Ferry never forgot Galway."]) == "no_single_passage"


@pytest.mark.parametrize(
    ("read", "answer", "expected"),
    [
        ("Torrington", "Torrington, Connecticut", True),
        ("director Anna Berg", "Anna Berg", True),
        ("the Unity Party", "Unity Party", True),
        ("142", "142 km", True),
        ("142 km long", "142 km", True),
        ("three", "three children", True),
        ("33", "33 films", True),
        ("500 seats", "500 rooms", False),
        ("$5 million", "$5", False),
        ("$5", "$5 million", False),
        ("$5 million", "£5 million", False),
        ("$5 million", "US$5 million", True),
        ("Michigan State University", "University of Michigan", False),
        ("the film Harbour Bridge", "Harbour Bridge", True),
        ("33", "33 million films", False),
        ("three", "three million", False),
        ("two", "two-thirds", False),
        ("two", "three children", False),
        ("two years", "five years", False),
        ("3 years", "five years", False),
        ("years", "five years", False),
        ("five years", "five years", True),
        ("the first floor", "third floor", False),
        ("35", "3.5", False),
        ("18 months", "18 years", False),
        ("5", "5 million", False),
        ("2 May 1972", "2 March 1972", False),
        ("West Virginia", "Virginia", False),
        ("Henry Ford II", "Henry Ford", False),
        ("Mary Ann Smith", "Mary Ann Jones", False),
        ("Galway, Cork, Dublin", "Cork", False),
        ("3 March 1972", "2 March 1972", False),
        ("Anna Berg and Petra Quill", "Anna Berg", False),
        ("Lucas Berg", "Anna Berg", False),
        ("University", "Yale University", False),
        ("", "Anna Berg", False),
    ],
)
def test_agreement(read, answer, expected):
    assert agrees(read, answer) is expected


@pytest.mark.parametrize(("read", "passes"), [("3 May 1950", True), ("9 June 2011", False)])
def test_a_month_in_brackets_is_read_back_from_the_name(graph_of, read, passes):
    graph = graph_of(
        "Winter Ferry: Winter Ferry is a 1994 film starring Ann Lee and Tom Hart.",
        "Ann Lee: Ann Lee (3 May 1950 – 9 June 2011) was an actress.",
    )
    chain = next(c for c in find_chains(graph) if c.steps[-1].known.entity.name == "May 1950")
    _, probe = Probes(graph).hops_read_back(join(chain, ["an actor in [X]"]))
    assert probe.query.question == "When was Ann Lee born?"
    assert (probe.fault(Reading(read, 9.0)) is None) == passes
