import pytest

from hopsmith.reader.affirming import affirmed
from hopsmith.reader.comparing import compared
from hopsmith.reader.decoding import Query, Reading

GUESS = Reading("a guess", 3.0, 0.5, [[0.0], [0.0]])


def answer(question, first, second, titles=("Salt, Part of It", "Tide")):
    """Compare with a reader that takes a paragraph's value to be all after its colon."""
    texts = f"Salt, Part of It: {first}", f"Tide: {second}"
    paragraphs = tuple((title, (text,)) for title, text in zip(titles, texts, strict=True))

    def read(queries):
        values = (query.paragraphs[0][1][0].partition(": ")[2] for query in queries)
        return [Reading(value, 5.0, 0.9, place=(0, 0)) for value in values]

    return compared(Query(question, paragraphs), GUESS, read)


@pytest.mark.parametrize(
    ("asking", "first", "second", "winner"),
    [
        ("Which was released first", "May 1990", "2 June 1990", "Salt"),
        ("Which came out more recently", "1990", "1991", "Tide"),
        ("Who is younger", "1950", "1940", "Salt"),
        ("Who died first", "1900 – 1990", "1920 – 1960", "Tide"),
        ("Which has more members", "five", "about 12 members", "Tide"),
        ("Which has the smaller population", "1.2 million", "900,000", "Tide"),
        ("Which is taller", "1,000 ft", "400 m (1,312 ft)", "Tide"),
    ],
)
def test_the_values_decide_whichever_option_comes_first(asking, first, second, winner):
    for options in ("Salt, Part of It or Tide", "Tide or Salt, Part of It"):
        found = answer(f"{asking}, {options}?", first, second)
        assert found.answer.startswith(winner)
        assert found.support == [[1.0], [1.0]]


def test_options_are_found_without_titles():
    found = answer("Between Tide and Salt, which is older?", "1950", "1960", titles=("", ""))
    assert (found.answer, found.place) == ("Salt", (0, 0))


@pytest.mark.parametrize(
    ("question", "first", "second"),
    [
        ("Which was released first, Salt or Tide?", "1990", "May 1990"),
        ("Which is taller, Salt or Tide?", "12 storeys", "40 m"),
        ("Which was released first, Foam, Salt or Tide?", "1990", "1991"),
        ("Which was released first in Japan, Salt or Tide?", "1990", "1991"),
        ("Which was the first to flop, Salt or Tide?", "1990", "1991"),
    ],
)
def test_nothing_is_computed_where_the_values_do_not_settle_it(question, first, second):
    assert answer(question, first, second) is GUESS


@pytest.mark.parametrize("titles", [("Salt", "Tide"), ("", "")])
@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Are Salt and Tide both rock bands?", "yes"),
        ("Are both Salt and Tide Irish bands?", "no"),
        ("Are Salt and Tide from the same country?", "no"),
        ("Do Salt and Tide have the same manager?", "yes"),
        ("Are Salt and Tide both French bands?", "no"),
        ("Is the singer of Salt Irish and famous?", None),
        ("Are Salt and Tide both famous?", None),
        ("Is Salt and its crew older than Tide?", None),
    ],
)
def test_a_claim_about_two_things_must_hold_of_each(titles, question, expected):
    texts = ("Salt is an Irish rock band.",), ("Tide is a Danish rock band.",)
    query = Query(question, tuple(zip(titles, texts, strict=True)))
    for guess in (Reading("yes", 3.0, 0.5), Reading("no", 3.0, 0.5)):
        found = affirmed(query, guess, lambda queries: [Reading("Ann Lee", 5.0)] * len(queries))
        assert found.answer == (expected or guess.answer)
