import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hopsmith.text.values import parse_date, parse_quantity

DAYS = st.dates(datetime.date(1000, 1, 1), datetime.date(2099, 12, 31))


@settings(derandomize=True, database=None, deadline=None)
@given(DAYS, DAYS)
def test_dates_order_as_the_calendar_does_in_either_style(first, second):
    one = parse_date(f"{first.day} {first:%B} {first.year}")
    other = parse_date(f"{second:%b} {second.day}, {second.year}")
    assert one.precedes(other) == (first < second)


@pytest.mark.parametrize("pair", [("1972", "2 March 1972"), ("March 1972", "2 March 1972")])
def test_a_date_within_another_has_no_order(pair):
    wide, narrow = map(parse_date, pair)
    assert not wide.precedes(narrow)
    assert not narrow.precedes(wide)


@pytest.mark.parametrize("text", ["Tuesday", "March 3", "the 1980s", "1200 BC", "1999–2003"])
def test_what_is_not_one_date_has_no_value(text):
    assert parse_date(text) is None


@pytest.mark.parametrize(
    ("small", "large"),
    [("100 km", "70 miles"), ("900,000", "1.2 million"), ("3.5 m", "35 m"), ("2 acres", "1 ha")],
)
def test_quantities_compare_across_units(small, large):
    assert parse_quantity(small).precedes(parse_quantity(large))
    assert not parse_quantity(large).precedes(parse_quantity(small))


@pytest.mark.parametrize(
    "pair", [("100 km", "62 miles"), ("5 km", "9 acres"), ("2 cats", "9 dogs")]
)
def test_close_or_unlike_quantities_have_no_order(pair):
    one, other = map(parse_quantity, pair)
    assert not one.precedes(other)
    assert not other.precedes(one)
