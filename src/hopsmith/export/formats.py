"""The names of the export formats. The command line imports this before it needs anything else."""

from enum import StrEnum


class Format(StrEnum):
    """What `export_records` can write."""

    RAGAS = "ragas"
    DEEPEVAL = "deepeval"
    LLAMAINDEX = "llamaindex"
    BEIR = "beir"
    HOTPOTQA = "hotpotqa"
    GIFT = "gift"
    ANKI = "anki"
    CSV = "csv"
