"""From records to the files of another tool."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from hopsmith.export import beir, quizzes, testsets
from hopsmith.export.documents import as_corpus
from hopsmith.export.formats import Format
from hopsmith.export.spreadsheet import spreadsheet
from hopsmith.export.standing import Standing, standing
from hopsmith.export.stored import Questions, as_records
from hopsmith.records import Document, HopsmithError, Record, Skipped
from hopsmith.runtime.saving import check_free, save

if TYPE_CHECKING:
    from hopsmith.corpus.files import Corpus, Paths

_QUIZZES = {Format.GIFT: quizzes.gift, Format.ANKI: quizzes.anki}
_FROM_RECORDS = {
    Format.RAGAS: testsets.ragas,
    Format.DEEPEVAL: testsets.deepeval,
    Format.LLAMAINDEX: testsets.llamaindex,
    Format.CSV: spreadsheet,
}


@dataclass(frozen=True, slots=True)
class Exported:
    """The counts of an export. `unverified` and `multiple_choice` are parts of `written`."""

    written: int
    unverified: int
    rejected: int
    multiple_choice: int
    skipped: tuple[Skipped, ...]


def export_records(
    questions: Questions,
    path: str | Path,
    *,
    to: Format | str,
    documents: Paths | Corpus | None = None,
    multiple_choice: bool = False,
    seed: int = 0,
    pipeline: str | Path | None = None,
    overwrite: bool = False,
) -> Exported:
    """Write questions in another tool's format. Rejected ones are left out.

    Args:
        questions: records, or a file of them.
        path: the file to write. For BEIR, a folder.
        to: the format.
        documents: those that the questions came from. BEIR and multiple choice need them, and
            HotpotQA takes its distractors from them.
        multiple_choice: give a GIFT or Anki question wrong options, where there are safe ones.
        seed: picks and orders the options and the distractors.
        pipeline: a spaCy pipeline to find the wrong options with, in place of the shipped one.
        overwrite: replace the output if it exists.

    Raises:
        HopsmithError: if no question is left to write, or the output exists.
    """
    to = _checked_format(to, multiple_choice=multiple_choice, has_documents=documents is not None)
    targets = [Path(path, name) for name in beir.FILES] if to is Format.BEIR else [Path(path)]
    for target in targets:
        check_free(target, overwrite=overwrite, inputs=[questions, documents])
    given = as_records(questions)
    records = [record for record in given if standing(record) is not Standing.REJECTED]
    if not records:
        cause = f"all {len(given)} were rejected" if given else "there are none"
        raise HopsmithError(f"No questions to export: {cause}. Make some with `hopsmith generate`.")
    corpus = as_corpus(documents)
    loaded = corpus.documents if corpus else ()
    items = [quizzes.Item(record) for record in records]
    if multiple_choice:
        from hopsmith.export.choices import Choices

        choices = Choices.parse(loaded, pipeline)
        items = [quizzes.Item(record, choices.options(record, seed)) for record in records]
    texts = [_QUIZZES[to](items)] if to in _QUIZZES else _texts(to, records, loaded, seed)
    save(dict(zip(targets, texts, strict=True)))
    return Exported(
        written=len(records),
        unverified=sum(standing(record) is Standing.UNVERIFIED for record in records),
        rejected=len(given) - len(records),
        multiple_choice=sum(bool(item.options) for item in items),
        skipped=corpus.skipped if corpus else (),
    )


def _checked_format(name: str, *, multiple_choice: bool, has_documents: bool) -> Format:
    if name not in set(Format):
        raise HopsmithError(f"Cannot export to {name!r}. Choose one of {', '.join(Format)}.")
    to = Format(name)
    if multiple_choice and to not in _QUIZZES:
        raise HopsmithError(f"{to} has no multiple choice. Export to gift or anki.")
    if (multiple_choice or to is Format.BEIR) and not has_documents:
        need = "Wrong options come from" if multiple_choice else "A BEIR corpus holds all of"
        raise HopsmithError(f"{need} the documents. Give them with --documents.")
    return to


def _texts(
    to: Format, records: Sequence[Record], documents: Sequence[Document], seed: int
) -> Sequence[str]:
    if to is Format.BEIR:
        return beir.beir(records, documents)
    if to is Format.HOTPOTQA:
        from hopsmith.export.hotpotqa import hotpotqa

        return [hotpotqa(records, documents, seed)]
    return [_FROM_RECORDS[to](records)]
