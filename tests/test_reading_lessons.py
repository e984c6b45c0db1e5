"""Which questions may be shown as unanswerable, and which sentences as not supporting."""

from dataclasses import replace

import pytest

from hopsmith import read_examples
from hopsmith.training.reading_lessons import Material


@pytest.fixture(scope="module")
def example(questions):
    return read_examples(questions)[0]


def lessons(*examples):
    return list(Material(examples * 40, 0).for_reader(selective=True, unanswerable=1.0))


def kept(example):
    """What is left of the two gold facts in the lessons that have no answer."""
    texts = (repr([s for _, s in one.paragraphs]) for one in lessons(example) if not one.answer)
    return {("directed" in text, "Galway" in text) for text in texts}


def test_either_hop_is_taken_out_where_both_are_needed(example):
    assert kept(example) == {(True, False), (False, True)}


def test_the_clue_stays_where_the_answers_paragraph_is_enough(example):
    easy = replace(example, question="Where was the Tide director who paints born?")
    assert kept(easy) == {(True, False)}


def test_a_single_hop_question_is_answerable_from_one_paragraph_or_two(example):
    singles = [
        replace(example, type="single", answer=answer, supporting_facts=((p[0], 0),), context=(p,))
        for answer, p in zip(("film", "Galway"), example.context, strict=False)
    ]
    sizes = {(len(lesson.paragraphs), bool(lesson.answer)) for lesson in lessons(*singles)}
    assert sizes == {(1, True), (2, True), (1, False)}


def test_support_skips_a_stray_index_and_is_unknown_where_every_sentence_supports(example):
    stray = replace(example, supporting_facts=(("Tide", 2), ("Ann Lee", 902)))
    assert {len(lesson.support) for lesson in lessons(stray) if lesson.answer} == {1}
    bare = replace(example, context=(("#1", ("Galway.",)),), supporting_facts=(("#1", 0),))
    assert {lesson.support for lesson in lessons(bare)} == {None}
