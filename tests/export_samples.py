"""Fixed records from the harbour example, so that exports need no trained model."""

import re
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import typer
from typer.testing import CliRunner

from hopsmith.cli import sharing
from hopsmith.corpus.files import load_corpus
from hopsmith.records import Checks, Document, Evidence, Hop, Reasoning, Record, Sentence

HARBOUR = Path(__file__).parent.parent / "examples" / "harbour"
CORPUS = load_corpus(HARBOUR)
PASSED = Checks(True, dict.fromkeys(["well_formed", "every_hop_needed", "reads_back"], True))


def sentences(passage):
    spans = (match.span() for match in re.finditer(r"\S.*?(?:\.(?= |$)|$)", passage.text))
    return [
        Sentence(passage, index, passage.start + start, passage.start + end)
        for index, (start, end) in enumerate(spans)
    ]


def make(key, question, hops, cited, reasoning="sequence", answer=None, documents=CORPUS.documents):
    """`cited` has a part of each supporting sentence."""
    everything = [s for d in documents for p in d.passages for s in sentences(p)]
    found = [next(s for s in everything if part in s.text) for part in cited]
    context = {}
    for passage in (sentence.passage for sentence in found):
        ends = [sentence.end for sentence in sentences(passage)]
        context[passage.title] = tuple(
            passage.slice(*span) for span in pairwise([passage.start, *ends])
        )
    return Record(
        id=key,
        question=question,
        answer=answer or hops[-1][1],
        type="comparison" if reasoning == "comparison" else "bridge",
        supporting_facts=tuple((s.passage.title, s.index) for s in found),
        context=tuple(context.items()),
        reasoning=Reasoning(reasoning),
        bridges=tuple(hop[1] for hop in hops[:-1]) if reasoning == "sequence" else (),
        hops=tuple(Hop(*hop) for hop in hops),
        evidence=tuple(map(Evidence.from_sentence, found)),
        checks=PASSED,
    )


SEQUENCE = make(
    "sequence",
    'Where was the director of the film "The Salt Ledger" born?',
    [
        ('Who directed "The Salt Ledger"?', "Marta Kovář"),
        ("Where was Marta Kovář born?", "Olomouc"),
    ],
    ["1987 drama", "Czech film director", "in Olomouc"],
)
INTERSECTION = make(
    "intersection",
    'Who starred in both "The Salt Ledger" and "Winter Ferry"?',
    [
        ('Who starred in "The Salt Ledger"?', "Lena Sandoval"),
        ('Who starred in "Winter Ferry"?', "Lena Sandoval"),
    ],
    ["Owen Pryce", "Petra Quill"],
    "intersection",
)
COMPARISON = make(
    "comparison",
    'Which film was released first, "Winter Ferry" or "The Salt Ledger"?',
    [
        ('When was "Winter Ferry" released?', "18 November 1994"),
        ('When was "The Salt Ledger" released?', "6 March 1987"),
    ],
    ["18 November", "1987 drama", "6 March"],
    "comparison",
    "The Salt Ledger",
)
GOOD = [SEQUENCE, INTERSECTION, COMPARISON]
FAILED = replace(
    make(
        "failed",
        "Which bay does the Skerne River of Port Averil flow into?",
        [("Which river is Port Averil on?", "Skerne River"), ("Where does it end?", "Gannet Bay")],
        ["fishing town", "Gannet Bay"],
    ),
    checks=Checks(
        False, {"well_formed": True, "nothing_given_away": False}, "it gives away 'Skerne River'"
    ),
)

_SCRIPT = "<script>document.title='run'</script>"
AWKWARD_DOCUMENTS = (
    Document.from_paragraphs(
        "<i>one</i>'.txt",
        [f'=Řez™ | "C#" has {_SCRIPT} and <img src=x onerror=alert(1)> in\ta \\n {{set}}.'],
        title="One",
    ),
    Document.from_paragraphs("two.txt", ["@Řez™ maps\u2028a->b ~ [sound:x] $$."], title="Two"),
)
AWKWARD = make(
    'awk"ward\t1',
    f'#1: what does {{"C#"}} = {_SCRIPT} ~map?\n\nSay \\ how.',
    [(f"-What has {_SCRIPT}?", "Řez™"), ("What does Řez™ map?", "a->b")],
    ["=Řez™", "@Řez™"],
    documents=AWKWARD_DOCUMENTS,
)


def store(records, path):
    path.write_text("".join(f"{record.to_json()}\n" for record in records), encoding="utf-8")
    return path


def run(*arguments):
    app = typer.Typer()
    app.command()(sharing.export)
    app.command()(sharing.report)
    return CliRunner().invoke(app, list(map(str, arguments)))
