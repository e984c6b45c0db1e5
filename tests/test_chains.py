import pytest

from hopsmith import Reasoning
from hopsmith.chains.search import find_chains
from hopsmith.generator.joining import join

FILM = "Winter Ferry: Winter Ferry is a 1994 film directed by Idris Halloran."
DIRECTOR = "Idris Halloran: Idris Halloran is a director. He was born in Galway."


def paths(graph, reasoning=Reasoning.SEQUENCE):
    return {
        tuple(m.entity.name for m in (*chain.starts, *chain.bridges, chain.answer))
        for chain in find_chains(graph)
        if chain.reasoning is reasoning
    }


def test_a_sequence_crosses_documents_and_brings_the_pronouns_antecedent(graph_of):
    chain = next(c for c in find_chains(graph_of(FILM, DIRECTOR)) if c.answer.text == "Galway")
    assert chain.sources == ("0", "1")
    assert [sentence.text for sentence in chain.evidence] == [
        "Winter Ferry is a 1994 film directed by Idris Halloran.",
        "Idris Halloran is a director.",
        "He was born in Galway.",
    ]


def test_three_hops(graph_of):
    graph = graph_of(FILM, DIRECTOR, "Galway: Galway is a city on the River Corrib.")
    assert ("Winter Ferry", "Idris Halloran", "Galway", "River Corrib") in paths(graph)


def test_a_passage_that_answers_alone_makes_no_chain_across_documents(graph_of):
    graph = graph_of(FILM, f"{DIRECTOR} Many people have seen Winter Ferry.")
    assert not [chain for chain in find_chains(graph) if len(chain.sources) > 1]


def test_one_name_from_a_list_is_no_clue(graph_of):
    graph = graph_of(FILM.replace("Halloran", "Halloran and Petra Quill"), DIRECTOR)
    assert ("Winter Ferry", "Idris Halloran", "Galway") not in paths(graph)


def test_a_clue_that_another_document_contradicts_is_no_clue(graph_of):
    graph = graph_of(FILM, DIRECTOR, '"Winter Ferry" was directed by Petra Quill.')
    assert ("Winter Ferry", "Idris Halloran", "Galway") not in paths(graph)


def test_namesakes_are_not_one_entity(graph_of):
    song = 'Petra Quill wrote the song "Winter Ferry".'
    assert all(len(chain.sources) == 1 for chain in find_chains(graph_of(FILM, song)))


@pytest.mark.parametrize(("state", "joined"), [("Ohio", True), ("Texas", False)])
def test_a_town_is_known_by_its_region(graph_of, state, joined):
    graph = graph_of(
        f"Petra Quill: Petra Quill is a judge in {state}. She was born in Dayton.",
        "Dayton, Ohio: Dayton is a city. It was founded in 1796.",
    )
    assert any(len(chain.sources) == 2 for chain in find_chains(graph)) is joined


def test_a_trade_that_the_clue_gives_away_is_not_asked(graph_of):
    found = paths(graph_of(FILM, DIRECTOR))
    assert [path[-1] for path in found if path[0] == "Winter Ferry"] == ["Galway"]


def test_a_studio_does_not_single_out_its_film(graph_of):
    graph = graph_of(f"{FILM} It was produced by Northlight Pictures Inc.")
    steps = {
        (s.known.entity.name[:6], s.listed) for s in graph.steps if s.relation == "produced by"
    }
    assert steps == {("Winter", False), ("Northl", True)}


def test_a_person_with_namesakes_is_not_compared(graph_of):
    graph = graph_of(
        "Anna Berg (singer): Anna Berg (born 2 March 1972) is a singer.",
        "Petra Quill: Petra Quill (born May 1, 1950) is a singer.",
    )
    assert not paths(graph, Reasoning.COMPARISON)


@pytest.mark.parametrize(("second", "meets"), [("Amos Whitlock", True), ("Owen Pryce", False)])
def test_an_intersection_needs_exactly_one_shared_member(graph_of, second, meets):
    graph = graph_of(
        "Salt Road: Salt Road is a film starring Owen Pryce and Lena Sandoval.",
        f"Winter Ferry: Winter Ferry is a film starring Lena Sandoval and {second}.",
    )
    expected = {("Salt Road", "Winter Ferry", "Lena Sandoval")} if meets else set()
    assert paths(graph, Reasoning.INTERSECTION) == expected


@pytest.mark.parametrize("seed", range(8))
def test_a_comparisons_answer_follows_its_wording(graph_of, seed):
    graph = graph_of(
        "Anna Berg: Anna Berg (born 2 March 1972) is a singer.",
        "Petra Quill: Petra Quill (born May 1, 1950) is a singer.",
    )
    (chain,) = find_chains(graph, seed=seed)
    asks_first = "born first" in chain.contrast.question
    assert chain.answer.entity.name == ("Petra Quill" if asks_first else "Anna Berg")


@pytest.mark.parametrize(
    ("noun", "fair", "misleading", "other"),
    [
        ("film", "was released in 2005", "was released on DVD in 2005", "was released in 1990"),
        ("film", "was released in 2005", "was re-released in 2005", "was released in 1990"),
        (
            "town",
            "has a population of 900",
            "has a population of over 900",
            "has a population of 80",
        ),
        (
            "town",
            "has a population of 900",
            "had a population of 900 in 1850",
            "has a population of 80",
        ),
        (
            "dam",
            "has a capacity of 9 megawatts",
            "has a capacity of 9 gigawatts",
            "has a capacity of 80 megawatts",
        ),
    ],
)
def test_values_that_are_not_like_for_like_are_not_compared(
    graph_of, noun, fair, misleading, other
):
    def compared(fact):
        texts = (
            f"{name}: {name} is a {noun}. It {own}."
            for name, own in [("Ash Hollow", fact), ("Elm Ridge", other)]
        )
        return paths(graph_of(*texts), Reasoning.COMPARISON)

    assert compared(fair)
    assert not compared(misleading)


@pytest.mark.parametrize(
    "more", ["Owen Pryce starred in Winter Ferry.", "Salt Road also stars Amos Whitlock."]
)
def test_a_second_shared_member_elsewhere_ends_an_intersection(graph_of, more):
    graph = graph_of(
        "Salt Road: Salt Road is a film starring Owen Pryce and Lena Sandoval.",
        "Winter Ferry: Winter Ferry is a film starring Lena Sandoval and Amos Whitlock.",
        more,
    )
    assert not paths(graph, Reasoning.INTERSECTION)


def test_lengths_compare_across_units(graph_of):
    graph = graph_of(
        "Skerne River: The Skerne River is a river. It is 142 km long.",
        "Avon River: The Avon River is a river. It is 100 miles long.",
    )
    (chain,) = find_chains(graph)
    expected = "Avon River" if "longer" in chain.contrast.question else "Skerne River"
    assert chain.answer.entity.name == expected


def test_text_without_names_links_through_key_terms(graph_of):
    graph = graph_of(
        "Travel vouchers require a purchase card.",
        "The purchase card expires after three years. The purchase card covers office supplies.",
    )
    assert ("travel vouchers", "purchase card", "office supplies") in paths(graph)


def test_an_entity_in_every_document_does_not_blow_up(graph_of):
    def count(size):
        texts = (
            f'Idris Halloran directed the film "Harbour {n}". Idris Halloran visited Paris in {n}.'
            for n in range(1800, 1800 + size)
        )
        return len(find_chains(graph_of(*texts, DIRECTOR)))

    assert 0 < count(120) == count(40)


@pytest.mark.parametrize(
    ("born", "rival", "month"),
    [
        ("2 March 1972", "9 May 1972", "March 1972"),
        ("March 2, 1972", "9 May 1972", "March 1972"),
        ("2 March 1972", "9 March 1972", None),
        ("2 March 1972", "March 3rd, 1972", None),
        ("2 March 1972", "1972", None),
        ("1972", "9 May 1970", None),
    ],
)
def test_a_month_picks_one_out_of_a_list(graph_of, born, rival, month):
    graph = graph_of(
        "Salt Road: Salt Road is a film starring Owen Pryce and Lena Sandoval.",
        f"Lena Sandoval: Lena Sandoval (born {born}) is an actress.",
        f"Owen Pryce: Owen Pryce (born {rival}) is an actor.",
    )
    questions = [
        join(chain, ["an actor who starred in [X]"]).question
        for chain in find_chains(graph)
        if chain.reasoning is Reasoning.INTERSECTION and chain.answer.text == "Lena Sandoval"
    ]
    expected = f'Which actor who starred in the film "Salt Road" was born in {month}?'
    assert questions == [expected] * bool(month)
