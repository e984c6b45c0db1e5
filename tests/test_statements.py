from dataclasses import replace

import pytest

from hopsmith import Checks, Hop
from hopsmith.chains.search import find_chains
from hopsmith.generator.choices import close
from hopsmith.generator.composer import Composer
from hopsmith.generator.critic import Critic
from hopsmith.generator.nesting import disagrees, nest
from hopsmith.generator.prompts import Brief, Phrase, Task
from hopsmith.pipeline.duplicates import Asked
from hopsmith.reader.decoding import Reading
from hopsmith.records import Kind
from hopsmith.verify.checker import Checker

SURE = Critic(fact={}, step={"define": 9, "quiz": 9}, join={"open: bias": 9})
STORY = (
    "Rescuers found the pilot Anna Berg on a reef near Bergen.\n"
    "Berg spent eleven days in hospital with Petra Quill, and Quill thanked the crew."
)
DEFINITION = "the pilot found on a reef near Bergen"
QUIZ = "answer: eleven days question: How long did [X] spend in hospital?"


class Scripted:
    def __init__(self, definition, quiz):
        self.texts = {Task.DEFINE: definition, Task.QUIZ: quiz}

    def write(self, requests):
        return [Phrase(self.texts[task]) for _, task in requests]


class Reader:
    def read(self, queries):
        readings = []
        for query in queries:
            names = (
                ["eleven days", "nine days"]
                if "long" in query.question
                else ["Anna Berg", "Tom Hart"]
            )
            found = next((name for name in names if name in repr(query.paragraphs)), "")
            readings.append(Reading(found, 9.0 if found else -9.0))
        return readings


def open_chains(graph):
    return [chain for chain in find_chains(graph) if all(step.open for step in chain.steps)]


def compose(graph, definition=DEFINITION, quiz=QUIZ):
    chain = min(
        open_chains(graph), key=lambda c: [(s.sentence.source, s.known.start) for s in c.steps]
    )
    return Composer(Scripted(definition, quiz), SURE, graph).compose([chain])[0]


def test_a_definition_and_a_quiz_make_a_question(graph_of):
    candidate = compose(graph_of(STORY))
    assert candidate.question == f"How long did {DEFINITION} spend in hospital?"
    assert candidate.hops == (
        Hop(f"Who is {DEFINITION}?", "Anna Berg"),
        Hop("How long did Anna Berg spend in hospital?", "eleven days"),
    )
    assert candidate.chain.answer.text == "eleven days"
    assert candidate.chain.starts == ()
    assert Brief.of(candidate.chain.steps[0]).masked().startswith("Rescuers found the pilot [X] on")


@pytest.mark.parametrize(
    "answer", ["twelve days", "Petra", "Berg spent", "leven days", "Quill", ""]
)
def test_an_answer_must_be_whole_words_of_the_sentence_that_stand_once(graph_of, answer):
    assert compose(graph_of(STORY), quiz=f"answer: {answer} question: What of [X]?") is None


def test_an_answer_that_is_a_mention_keeps_its_entity(graph_of):
    quiz = "answer: Petra Quill question: Who was in hospital with [X]?"
    assert compose(graph_of(STORY), quiz=quiz).chain.answer.entity.kind is Kind.PERSON


def test_a_bare_surname_is_given_in_full(graph_of):
    story = "Tom Hart is a judge.\n" + STORY.replace("Rescuers", "Last week Hart")
    graph = graph_of(story)
    chain = next(c for c in open_chains(graph) if c.steps[0].known.text == "Anna Berg")
    writer = Scripted("the pilot whom Hart found", QUIZ)
    assert "whom Tom Hart found" in Composer(writer, SURE, graph).compose([chain])[0].question


@pytest.mark.parametrize(
    ("texts", "failed"),
    [
        ([STORY], None),
        (
            [STORY.replace("Berg spent", "Found near the Bergen reef, Berg spent")],
            "every_hop_needed",
        ),
        ([STORY.replace("Bergen.", "Bergen after eleven days.")], "every_hop_needed"),
        ([STORY, "Tom Hart was a pilot found on a reef near Bergen."], "no_rival_answer"),
        ([STORY, "Tom Hart was a pilot from Oslo."], None),
        ([f"Pilot found on reef: {STORY}"], "every_hop_needed"),
        ([STORY, "Doctors said that Anna Berg stayed for nine days."], "no_rival_answer"),
    ],
)
def test_a_definition_must_be_needed_and_fit_nobody_else(graph_of, nlp, texts, failed):
    graph = graph_of(*texts)
    (checks,) = Checker(graph, nlp, Reader()).check([compose(graph)])
    assert next((name for name, passed in checks.results.items() if not passed), None) == failed


@pytest.mark.parametrize(
    ("sentence", "definition"),
    [
        ("Anna Berg served as the mayor of Oslo from 1990 to 1995.", "the mayor of Oslo"),
        ("Anna Berg is a cousin of Idris Halloran.", "the sister of Idris Halloran"),
    ],
)
def test_a_definition_meets_the_same_bar_as_a_clue(graph_of, nlp, sentence, definition):
    graph = graph_of(f"{sentence}\n{STORY.splitlines()[1]}")
    (checks,) = Checker(graph, nlp, Reader()).check([compose(graph, definition)])
    assert list(checks.results)[-1] in ("stands_alone", "grounded")


@pytest.mark.parametrize(
    "sentence",
    ["Berg was never arrested in Galway.", "Rivals claimed that Berg was born in Galway."],
)
def test_what_is_denied_or_claimed_is_not_asked(graph_of, sentence):
    assert not open_chains(graph_of(f"{STORY.splitlines()[0]}\n{sentence}"))


def test_two_statements_of_one_paragraph_make_no_chain(graph_of):
    assert not open_chains(graph_of(STORY.replace("\n", " ")))


@pytest.mark.parametrize(("verb", "joins"), [("is used", True), ("was used", False)])
def test_a_common_noun_joins_general_statements_but_not_stories(graph_of, verb, joins):
    texts = (f"The purchase card {verb} for {what}." for what in ("small orders", "new books"))
    assert bool(open_chains(graph_of(*texts))) is joins


def test_one_word_joins_only_the_page_that_defines_it(graph_of):
    defined, used = (
        "A secondment is a temporary assignment to a team.",
        "A secondment can last for 120 days.",
    )
    assert open_chains(graph_of(f"{defined}\n{used}"))
    assert not open_chains(graph_of(defined, used))
    assert not open_chains(graph_of(f"{used}\nA secondment will end with a short review."))


def test_a_definition_is_used_a_few_times_only(graph_of):
    candidate, asked = compose(graph_of(STORY)), Asked()
    clue, last = candidate.chain.steps
    outcomes = []
    for answer in "abcd":
        target = replace(last.target, entity=replace(last.target.entity, name=answer))
        chain = replace(candidate.chain, steps=(clue, replace(last, target=target)))
        checks = asked.check(replace(candidate, chain=chain, answer=answer), Checks(True, {}))
        outcomes.append(checks.verified)
    assert outcomes == [True, True, True, False]


@pytest.mark.parametrize(("reader", "opening"), [("your", "At Microsoft, how"), ("the", "How")])
def test_a_handbooks_question_says_whose_it_is(graph_of, reader, opening):
    page = f"Microsoft employees like {reader} ideas."
    card = "The purchase card is used for small orders.\nThe purchase card can last for two years."
    quiz = "answer: two years question: How long does [X] last?"
    candidate = compose(graph_of(f"{page}\n{card}", page, page), "the card for small orders", quiz)
    assert candidate.question == f"{opening} long does the card for small orders last?"


@pytest.mark.parametrize(
    ("clue", "asking", "expected"),
    [
        (
            "the band that made [X]",
            "When was [X] formed?",
            "When was the band that made Tide formed?",
        ),
        ("the band that made [X]", "Who left [X] in 1990?", "Who left this band in 1990?"),
        (
            "the cells that make [X]",
            "What stops [X] from growing?",
            "What stops these cells from growing?",
        ),
        ("the running mate who quit", "Who met [X] in 1990?", "Who met this running mate in 1990?"),
        (
            "the cards sent to those who left",
            "Who sold [X] in 1990?",
            "Who sold these cards in 1990?",
        ),
        ("the tool used by [X]", "Who sold [X] in 1990?", "Who sold this tool in 1990?"),
    ],
)
def test_a_clue_comes_first_where_the_words_after_it_could_be_its_own(clue, asking, expected):
    opening = "" if "Tide" in expected else f"Consider {clue.replace('[X]', 'Tide')}. "
    assert nest([clue], asking, "Tide") == opening + expected


def test_a_verb_must_agree_with_its_clue():
    assert disagrees("the first point of contact", "How are [X] chosen?")
    assert disagrees("the people who lead", "How is [X] chosen?")
    assert not disagrees("the series that won", "When was [X] made?")


@pytest.mark.parametrize(("maker", "asked"), [("Acme Corporation", False), ("Ann Lee", True)])
def test_a_page_does_not_single_out_its_topic_among_a_company_s_many(graph_of, maker, asked):
    graph = graph_of(f"Winter Ferry: Winter Ferry is a 1994 film that was made by {maker}.")
    (step,) = next(steps for entity, steps in graph.open.items() if entity.name == maker)
    assert bool(close(step, "Winter Ferry", graph.mentions[step.sentence])) == asked
