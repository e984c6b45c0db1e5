"""The rows of JSON, JSON Lines and CSV text."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice
from typing import Any

from hopsmith.corpus.limits import DEEPEST_JSON, LARGEST_FILE, too_deep
from hopsmith.records import HopsmithError

_NOT_BLANK = re.compile(r"\S")
_DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50


def json_rows(text: str) -> Iterator[Any]:
    """The items of a JSON array, or each value of a text that has one or more, as JSONL has."""
    decoder, end = json.JSONDecoder(), 0
    while start := _NOT_BLANK.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise HopsmithError(f"line {error.lineno} is not valid JSON ({error.msg})") from error
        except ValueError as error:
            raise HopsmithError("holds a number too long to read; put it in quotes") from error
        except RecursionError as error:
            raise too_deep(DEEPEST_JSON) from error
        for row in value if isinstance(value, list) else [value]:
            _check_depth(row)
            yield row


def _check_depth(row: Any) -> None:
    level, depth = [row], 0
    while level := [item for item in level if isinstance(item, dict | list)]:
        if (depth := depth + 1) > DEEPEST_JSON:
            raise too_deep(DEEPEST_JSON)
        level = [v for item in level for v in (item.values() if isinstance(item, dict) else item)]


def csv_rows(text: str, header_score: Callable[[list[str]], int]) -> Iterator[dict[str, str]]:
    """The rows below the header, by column name. Empty rows are left out.

    The header, and with it the delimiter, is the first reading of a line with the best
    `header_score`. There are no rows where no reading scores.
    """
    csv.field_size_limit(max(csv.field_size_limit(), LARGEST_FILE))
    lines = StringIO(text, newline=None).readlines()
    readings = [
        (number, delimiter, next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
        for number, line in enumerate(lines[:_LINES_ABOVE_HEADER], 1)
        for delimiter in _DELIMITERS
    ]
    above, delimiter, header = max(readings, key=lambda reading: header_score(reading[2]))
    if not header_score(header):
        return
    for name in header:
        if header.count(name) > 1 and header_score([name]):
            raise HopsmithError(f"two columns are named {name!r}; rename one")
    below = islice(lines, above, None)
    reader = csv.reader(below, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if "".join(cells[len(header) :]).strip():
                raise csv.Error(f"it has {len(cells)} cells, and the header {len(header)}")
            if "".join(cells).strip() and cells != header:
                yield dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    except csv.Error as error:
        raise HopsmithError(
            f"line {above + reader.line_num} is not valid CSV ({error}); check its quotes"
        ) from error
