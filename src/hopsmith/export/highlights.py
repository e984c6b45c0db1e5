"""Marking the bridges and the answer in a supporting sentence."""

import re
from collections.abc import Iterator

from hopsmith.records import Reasoning, Record


def highlights(text: str, record: Record) -> Iterator[tuple[str, str]]:
    """`text` in pieces, each with its role: "answer", "bridge", "value" or none."""
    compared = record.hops if record.reasoning is Reasoning.COMPARISON else ()
    roles = {hop.answer: "value" for hop in compared}
    roles |= dict.fromkeys(record.bridges, "bridge") | {record.answer: "answer"}
    names = sorted(filter(str.strip, roles), key=len, reverse=True)
    groups = "|".join("({})".format(r"\s+".join(map(re.escape, name.split()))) for name in names)
    position = 0
    for match in re.finditer(rf"(?<!\w)(?:{groups})(?!\w|[.,]\d)", text, re.IGNORECASE):
        if match.lastindex:
            yield text[position : match.start()], ""
            yield match[0], roles[names[match.lastindex - 1]]
            position = match.end()
    yield text[position:], ""
