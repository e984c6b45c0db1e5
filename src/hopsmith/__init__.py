"""Hopsmith turns documents into checked multi-hop questions.

The names that need spaCy or PyTorch are imported on first use, so importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hopsmith.records import (
    Checks,
    Document,
    Evidence,
    Example,
    Hop,
    HopsmithError,
    NoQuestionsError,
    Observer,
    Reasoning,
    Record,
)

__version__ = "0.1.0"

if TYPE_CHECKING:
    from hopsmith.corpus.datasets import read_examples
    from hopsmith.corpus.files import Corpus, load_corpus
    from hopsmith.export.exporting import Exported, export_records
    from hopsmith.export.formats import Format
    from hopsmith.export.report import write_report
    from hopsmith.export.stored import read_records
    from hopsmith.pipeline.generation import Generation, generate
    from hopsmith.pipeline.only import Only
    from hopsmith.pipeline.output import write_records
    from hopsmith.training.generator import train_generator
    from hopsmith.training.settings import GeneratorSettings
else:
    _MODULES = {
        "Corpus": "corpus.files",
        "Exported": "export.exporting",
        "Format": "export.formats",
        "Generation": "pipeline.generation",
        "GeneratorSettings": "training.settings",
        "Only": "pipeline.only",
        "export_records": "export.exporting",
        "generate": "pipeline.generation",
        "load_corpus": "corpus.files",
        "read_examples": "corpus.datasets",
        "read_records": "export.stored",
        "train_generator": "training.generator",
        "write_records": "pipeline.output",
        "write_report": "export.report",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'hopsmith' has no attribute {name!r}")
        return getattr(import_module(f"hopsmith.{_MODULES[name]}"), name)


__all__ = [
    "Checks",
    "Corpus",
    "Document",
    "Evidence",
    "Example",
    "Exported",
    "Format",
    "Generation",
    "GeneratorSettings",
    "Hop",
    "HopsmithError",
    "NoQuestionsError",
    "Observer",
    "Only",
    "Reasoning",
    "Record",
    "export_records",
    "generate",
    "load_corpus",
    "read_examples",
    "read_records",
    "train_generator",
    "write_records",
    "write_report",
]
