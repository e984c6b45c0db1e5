import math
from dataclasses import replace

import pytest

from hopsmith import Hop, Reasoning
from hopsmith.chains.search import find_chains
from hopsmith.generator.composer import Composer
from hopsmith.generator.critic import Critic
from hopsmith.generator.joining import join
from hopsmith.generator.prompts import Brief, Phrase, Task
from hopsmith.generator.rewording import rewordings
from hopsmith.generator.spelling import Respelling
from hopsmith.patterns.model import Patterns
from hopsmith.patterns.style import Style


@pytest.fixture(scope="module")
def chains(graph_of):
    return find_chains(
        graph_of(
            "Salt Road: Salt Road is a film directed by Antonín Dvořák. "
            "It stars Owen Pryce and Lena Sandoval.",
            "Winter Ferry: Winter Ferry is a film starring Lena Sandoval and Amos Whitlock.",
            "Antonín Dvořák: Antonín Dvořák (born 2 March 1972) is a director. "
            "He was born in São Paulo.",
        )
    )


@pytest.fixture(scope="module")
def birthplace(chains):
    return next(c for c in chains if c.answer.text == "São Paulo")


class Scripted:
    def __init__(self, description):
        self.description, self.requests = description, []

    def write(self, requests):
        self.requests += requests
        asking = Phrase("Where was [X] born?")
        return [asking if task is Task.ASK else self.description for _, task in requests]


def test_a_work_with_namesakes_is_named_as_its_title_has_it(graph_of):
    graph = graph_of(
        "Salt Road (1950 film): Salt Road is a 1950 film directed by Ann Lee.",
        "Ann Lee: Ann Lee is a director. She was born in Galway.",
    )
    chain = next(c for c in find_chains(graph) if c.answer.text == "Galway")
    question = join(chain, ["the director of [X]", "Where was [X] born?"]).question
    assert question == 'Where was the director of the 1950 film "Salt Road" born?'


@pytest.mark.parametrize(
    ("examples", "expected", "comparisons"),
    [
        (
            ["What is the capital of Peru?", "What is the area of the largest lake?"],
            "What is the birthplace of {}?",
            0,
        ),
        (
            ["The lead singer of Queen was born where?", "Which came first, Alien or Jaws?"],
            "{} was born where?",
            0.5,
        ),
        (["Where was the author of Emma buried?"], "Where was {} born?", 0),
    ],
)
def test_a_style_picks_the_wording_that_is_most_like_it(
    birthplace, nlp, examples, expected, comparisons
):
    style = Style(examples, Patterns.load(), nlp)
    wordings = rewordings(join(birthplace, ["the director of [X]", "Where was [X] born?"]))
    assert (
        style.nearest(wordings).lower()
        == expected.format('the director of the film "Salt Road"').lower()
    )
    assert style.comparisons == comparisons


def test_a_step_with_more_words_than_a_rule_knows_is_not_reworded(birthplace):
    candidate = join(birthplace, ["the director of [X]", "Who directed [X] in 2004?"])
    assert rewordings(candidate) == [candidate.question]


def test_the_model_never_sees_the_bridge_when_it_asks(birthplace):
    assert Brief.of(birthplace.steps[1]).masked() == "[X] was born in [A]."
    assert "Dvořák" not in Brief.of(birthplace.steps[1]).prompt()


def test_masking_keeps_only_the_brackets_that_hold_an_end():
    sentence = 'His film "Tide" (in Czech) won a prize (in 1990).'
    brief = Brief(sentence, (10, 14), "film", "won in", (43, 47), "date")
    assert brief.masked() == "His film [X] won a prize (in [A])."


def test_a_sequence_joins_into_one_question_with_names_intact(birthplace):
    candidate = join(birthplace, ["the director of [X]", "Where was [X] born?"])
    assert candidate.question == 'Where was the director of the film "Salt Road" born?'
    assert candidate.hops == (
        Hop('Who is the director of "Salt Road"?', "Antonín Dvořák"),
        Hop("Where was Antonín Dvořák born?", "São Paulo"),
    )


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["an actor who starred in [X]"] * 2, "Which actor starred in both {} and {}?"),
        (["a star of [X]"] * 2, "Who is a star of both {} and {}?"),
        (["a person who wrote [X]", "a person who led [X]"], "Who wrote {} and also led {}?"),
        (["a writer of [X]", "a star of [X]"], "Who is both a writer of {} and a star of {}?"),
    ],
)
def test_an_intersection_joins_two_descriptions(chains, phrases, expected):
    chain = next(c for c in chains if c.reasoning is Reasoning.INTERSECTION)
    names = (f'the film "{start.entity.name}"' for start in chain.starts)
    assert join(chain, phrases).question == expected.format(*names)


@pytest.mark.parametrize(
    "description",
    [
        None,
        Phrase("a director of [X]"),
        Phrase("the director of [X]", (0.5, 0.1, 0.1, 0.1), refusal=0.45),
        Phrase("the director"),
    ],
)
def test_a_doubtful_clue_ends_the_chain_before_its_question_is_written(birthplace, description):
    writer, critic = Scripted(description), replace(Critic.load(), fact={Task.ASK: 1})
    assert Composer(writer, critic).compose([birthplace]) == [None]
    assert [task for _, task in writer.requests] == [Task.DESCRIBE]


def test_the_step_that_is_likelier_to_fail_is_worded_first(birthplace):
    writer, critic = Scripted(None), replace(Critic.load(), fact={Task.ASK: -1})
    Composer(writer, critic).compose([birthplace])
    assert [task for _, task in writer.requests] == [Task.ASK, Task.DESCRIBE]


def test_confidence_is_the_product_of_the_steps_and_the_join(birthplace):
    critic = Critic(fact={}, step={"describe": math.log(9), "ask": math.log(4)}, join={})
    (candidate,) = Composer(Scripted(Phrase("the director of [X]")), critic).compose([birthplace])
    assert candidate.confidence == pytest.approx(0.9 * 0.8 * 0.5)


def test_a_chain_ranks_lower_where_its_steps_are_unlikely_to_be_worded(chains):
    critic = Critic(fact={"ask": 9, "describe": 9, "ask backward": -12}, step={}, join={})
    for before, after in zip(chains, Composer(None, critic).rank(chains), strict=True):
        backward = before.reasoning is Reasoning.SEQUENCE and before.steps[-1].backward
        assert (after.score < before.score - 1) == backward


def test_a_step_that_two_chains_share_is_written_once(chains, birthplace):
    sharing = [chain for chain in chains if chain.steps[0] == birthplace.steps[0]]
    writer = Scripted(Phrase("the director of [X]"))
    assert len(sharing) > 1
    assert all(Composer(writer, Critic.load()).compose(sharing))
    assert [task for _, task in writer.requests].count(Task.DESCRIBE) == 1


@pytest.mark.parametrize("text", ["Dvořák met Dvorak", "São Paulo {draft}", "東京 and Łódź \\ ok"])
def test_words_outside_the_vocabulary_come_back_exactly(text):
    respelling = Respelling(text, survives=lambda word: False)
    assert respelling.hide(text).isascii()
    assert respelling.restore(respelling.hide(text)) == text
