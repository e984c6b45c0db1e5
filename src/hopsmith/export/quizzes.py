"""Quizzes for Moodle (GIFT) and flash cards for Anki."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass

from hopsmith.export.passages import citation
from hopsmith.export.standing import standing
from hopsmith.records import Record

_GIFT_SPECIAL = re.compile(r"[\\:#={}~]")
_ANKI_HEADER = "#separator:Tab\n#html:true\n#columns:Front\tBack\tTags\n#tags column:3\n"


@dataclass(frozen=True, slots=True)
class Item:
    """A quiz question. `options` holds the answer among wrong ones, or is empty."""

    record: Record
    options: tuple[str, ...] = ()


def gift(items: Sequence[Item]) -> str:
    """Multiple choice where there are options, and short answer elsewhere."""
    return "\n".join(map(_gift_question, items))


def anki(items: Sequence[Item]) -> str:
    """Notes with a front, a back and tags."""
    return _ANKI_HEADER + "".join(map(_anki_note, items))


def _gift_question(item: Item) -> str:
    record = item.record
    choices = " ".join(
        f"{'=' if option == record.answer else '~'}[html]{_gift(_html(option))}"
        for option in item.options
    )
    return (
        f"::{_gift(_html(record.id))}::[html]{_gift(_html(record.question))}"
        f"{{{choices or _short_answer(record.answer)} ####{_gift(_evidence(record))}}}\n"
    )


def _short_answer(answer: str) -> str:
    """Moodle compares this with what a student types, so it is a pattern, and not HTML.

    In a pattern, * matches anything. "->" would make a matching question and has no escape, so a *
    goes between its halves. A leading % or [ would be read as a weight or a format.
    """
    pattern = " ".join(answer.split()).replace("*", r"\*").replace("->", "-*>")
    return f"={'%100%[plain]' if pattern.startswith(('%', '[')) else ''}{_gift(pattern)}"


def _anki_note(item: Item) -> str:
    record = item.record
    options = "".join(f"<li>{_html(option)}</li>" for option in item.options)
    front = _html(record.question) + (f"<ol type=A>{options}</ol>" if options else "")
    front = re.sub("^#", "&#35;", front)  # a line that starts with # is a comment
    back = f"<b>{_html(record.answer)}</b>{_evidence(record)}"
    note = f"{front}\t{back}\thopsmith {record.reasoning} {standing(record)}\n"
    return note.replace("[", "&#91;")  # [sound:...] and [latex] are commands


def _evidence(record: Record) -> str:
    return "".join(
        f"<p>{_html(item.text)} <small>({_html(citation(item))})</small></p>"
        for item in record.evidence
    )


def _html(text: str) -> str:
    return html.escape(" ".join(text.split()))


def _gift(text: str) -> str:
    return _GIFT_SPECIAL.sub(r"\\\g<0>", text)
