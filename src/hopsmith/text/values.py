"""Dates and quantities as values that can be compared."""

import re
from dataclasses import dataclass

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"\b(?:(?:{_DAY}\s+{_MONTH}|{_MONTH}(?:\s+{_DAY})?),?\s+\d{{3,4}}|1\d{{3}}|20\d{{2}})"
    r"\b(?![.,]\d|\s*B\.?C)"
)

SPELT_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_SCALES = {"thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_UNIT_TABLE = (
    ("count", 1.0, "people|inhabitants|residents|seats|spectators"),
    ("length", 1.0, "m|metre|metres|meter|meters"),
    ("length", 1e3, "km|kilometre|kilometres|kilometer|kilometers"),
    ("length", 0.3048, "ft|foot|feet"),
    ("length", 1609.344, "mi|mile|miles"),
    ("area", 1e6, "km2|km²|sq km|square kilometres|square kilometers"),
    ("area", 2589988.11, "sq mi|sqmi|square miles"),
    ("area", 1.0, "m2|m²|square metres|square meters"),
    ("area", 0.092903, "sq ft|sqft|square feet"),
    ("area", 4046.856, "acre|acres"),
    ("area", 1e4, "ha|hectare|hectares"),
)
_UNITS = {
    unit: (dimension, size) for dimension, size, units in _UNIT_TABLE for unit in units.split("|")
}
_QUANTITY = re.compile(
    r"(?:(?:about|approximately|around|roughly)\s+)?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?"
    rf"(?:\s+({'|'.join(_SCALES)}))?(?:[\s-]*([^\W\d][\w ]*))?"
)


@dataclass(frozen=True, slots=True)
class Value:
    """An interval on one scale: a year covers all its days, and a quantity has a margin."""

    dimension: str
    low: float
    high: float

    def precedes(self, other: Value) -> bool:
        """Whether this is certainly earlier or smaller than `other`."""
        return self.dimension == other.dimension and self.high < other.low


def parse_date(text: str) -> Value | None:
    """The value of `text`, if it is one date with a year."""
    if not DATE.fullmatch(text):
        return None
    *day, year = map(int, re.findall(r"\d+", text))
    month = re.search(_MONTH, text)
    months = [_MONTHS.index(month[0][:3].lower()) + 1] if month else [1, 12]
    days = day or [1, 31]
    return Value(
        "date", year * 1e4 + months[0] * 100 + days[0], year * 1e4 + months[-1] * 100 + days[-1]
    )


def parse_quantity(text: str) -> Value | None:
    """The value of `text`, if it is one number with a known unit, or a count of something.

    Figures get rounded, so two that lie within about 5% of each other have no order.
    """
    match = _QUANTITY.fullmatch(" ".join(text.split()))
    if not match:
        return None
    whole, fraction, scale, unit = match.groups(default="")
    dimension, size = _UNITS.get(unit, (f"count {unit}".strip(), 1.0))
    if dimension == "count" and fraction and not scale:
        return None  # "12.500" is written with another country's separator
    amount = float(whole.replace(",", "") + fraction) * _SCALES.get(scale, 1.0) * size
    return Value(dimension, amount * 0.975, amount * 1.025)
