"""One row a question, for a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from hopsmith.export.passages import citation
from hopsmith.export.standing import standing
from hopsmith.records import Record

_COLUMNS = "id question answer reasoning status bridges hops evidence sources".split()
_BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads UTF-8 as the local code page


def spreadsheet(records: Sequence[Record]) -> str:
    """CSV in which a list takes one line of its cell for each item."""
    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_as_text, _cells(record)) for record in records)
    return _BYTE_ORDER_MARK + table.getvalue()


def _cells(record: Record) -> tuple[str, ...]:
    return (
        record.id,
        record.question,
        record.answer,
        record.reasoning,
        standing(record),
        "\n".join(record.bridges),
        "\n".join(f"{hop.question} {hop.answer}" for hop in record.hops),
        "\n".join(item.text for item in record.evidence),
        "\n".join(map(citation, record.evidence)),
    )


def _as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
