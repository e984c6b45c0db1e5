"""Hopsmith turns documents into checked multi-hop questions.

The names that need spaCy or PyTorch are imported on first use, so importing the package is quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hopsmith.records import (
    Answer,
    Attention,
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
    from hopsmith.corpus.questions import read_questions
    from hopsmith.export.exporting import Exported, export_records
    from hopsmith.export.formats import Format
    from hopsmith.export.heatmap import write_answer_page
    from hopsmith.export.report import write_report
    from hopsmith.export.stored import read_records
    from hopsmith.pipeline.answering import Answering, answer
    from hopsmith.pipeline.evaluation import Evaluation, evaluate_answers, evaluate_questions
    from hopsmith.pipeline.generation import Generation, generate
    from hopsmith.pipeline.only import Only
    from hopsmith.pipeline.output import write_records
    from hopsmith.pipeline.prediction import predict_answers
    from hopsmith.pipeline.questioning import predict_questions
    from hopsmith.pipeline.segmentation import segment_questions, survey_patterns
    from hopsmith.pipeline.verification import verify_questions
    from hopsmith.training.augmentation import Augmentation
    from hopsmith.training.calibration import calibrate_reader
    from hopsmith.training.generator import train_generator
    from hopsmith.training.patterns import train_patterns
    from hopsmith.training.questioner import train_questioner
    from hopsmith.training.reader import train_reader
    from hopsmith.training.selector import train_selector
    from hopsmith.training.settings import (
        QUESTIONER_PRESETS,
        READER_PRESETS,
        GeneratorSettings,
        PatternSettings,
        QuestionerSettings,
        ReaderSettings,
        SelectorSettings,
    )
else:
    _MODULES = {
        "Answering": "pipeline.answering",
        "Augmentation": "training.augmentation",
        "Corpus": "corpus.files",
        "Evaluation": "pipeline.evaluation",
        "Exported": "export.exporting",
        "Format": "export.formats",
        "Generation": "pipeline.generation",
        "GeneratorSettings": "training.settings",
        "Only": "pipeline.only",
        "PatternSettings": "training.settings",
        "QUESTIONER_PRESETS": "training.settings",
        "QuestionerSettings": "training.settings",
        "READER_PRESETS": "training.settings",
        "ReaderSettings": "training.settings",
        "SelectorSettings": "training.settings",
        "answer": "pipeline.answering",
        "calibrate_reader": "training.calibration",
        "evaluate_answers": "pipeline.evaluation",
        "evaluate_questions": "pipeline.evaluation",
        "export_records": "export.exporting",
        "generate": "pipeline.generation",
        "load_corpus": "corpus.files",
        "predict_answers": "pipeline.prediction",
        "predict_questions": "pipeline.questioning",
        "read_examples": "corpus.datasets",
        "read_questions": "corpus.questions",
        "read_records": "export.stored",
        "segment_questions": "pipeline.segmentation",
        "survey_patterns": "pipeline.segmentation",
        "train_generator": "training.generator",
        "train_patterns": "training.patterns",
        "train_questioner": "training.questioner",
        "train_reader": "training.reader",
        "train_selector": "training.selector",
        "verify_questions": "pipeline.verification",
        "write_answer_page": "export.heatmap",
        "write_records": "pipeline.output",
        "write_report": "export.report",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'hopsmith' has no attribute {name!r}")
        return getattr(import_module(f"hopsmith.{_MODULES[name]}"), name)


__all__ = [
    "QUESTIONER_PRESETS",
    "READER_PRESETS",
    "Answer",
    "Answering",
    "Attention",
    "Augmentation",
    "Checks",
    "Corpus",
    "Document",
    "Evaluation",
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
    "PatternSettings",
    "QuestionerSettings",
    "ReaderSettings",
    "Reasoning",
    "Record",
    "SelectorSettings",
    "answer",
    "calibrate_reader",
    "evaluate_answers",
    "evaluate_questions",
    "export_records",
    "generate",
    "load_corpus",
    "predict_answers",
    "predict_questions",
    "read_examples",
    "read_questions",
    "read_records",
    "segment_questions",
    "survey_patterns",
    "train_generator",
    "train_patterns",
    "train_questioner",
    "train_reader",
    "train_selector",
    "verify_questions",
    "write_answer_page",
    "write_records",
    "write_report",
]
