"""How close generated questions are to gold ones, by the field's own libraries."""

import shutil
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from itertools import pairwise

import numpy as np
from pycocoevalcap.meteor.meteor import Meteor
from pycocoevalcap.rouge.rouge import Rouge
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from hopsmith.metrics.intervals import Rows, Statistic, mean_of
from hopsmith.metrics.overlap import DELTA, WEIGHTS, q_bleu

_TOKENIZE = Tokenizer13a()


@dataclass(frozen=True, slots=True)
class Metric:
    """A score for any sample of the questions, and what another must match to compare with it."""

    of: Statistic
    signature: str


def question_metrics(questions: Sequence[str], golds: Sequence[str]) -> dict[str, Metric]:
    """Each metric by name. METEOR runs on Java, and is left out where that does not run."""
    own, wanted = list(map(_tokens, questions)), list(map(_tokens, golds))
    pairs = [{n: [text] for n, text in enumerate(texts)} for texts in (wanted, own)]
    coco = f"pycocoevalcap:{version('pycocoevalcap')}|case:lc|tok:13a"
    metrics = {"bleu_4": _bleu(questions, golds)}
    if meteor := _meteor(*pairs):
        metrics["meteor"] = Metric(meteor, f"{coco}|meteor:1.5")
    weights = "|".join(f"{name}:{weight}" for name, weight in WEIGHTS.items())
    return metrics | {
        "rouge_l": Metric(mean_of(Rouge().compute_score(*pairs)[1]), f"{coco}|beta:1.2"),
        "q_bleu_4": Metric(
            mean_of(list(map(q_bleu, questions, golds, strict=True))), f"{weights}|delta:{DELTA}"
        ),
        "distinct_2": Metric(_distinct(own), f"case:lc|tok:13a|questions:{len(own)}"),
    }


def _tokens(text: str) -> str:
    """METEOR's process takes a line at a time, and parts its fields with pipes."""
    return str(_TOKENIZE(" ".join(text.lower().replace("|", " ").split())))


def _meteor(golds: dict[int, list[str]], questions: dict[int, list[str]]) -> Statistic | None:
    """Its score is not the mean of the questions', so theirs are moved to lie around it."""
    if not shutil.which("java"):
        return None
    meteor = Meteor()
    try:
        whole, each = meteor.compute_score(golds, questions)
    except OSError, ValueError:  # Java did not start, as with the stub that macOS has
        meteor.lock.release()  # or its destructor would wait for ever
        with suppress(OSError):
            meteor.meteor_p.stdin.close()
        return None
    return mean_of(np.add(each, whole - np.mean(each)))


def _bleu(questions: Sequence[str], golds: Sequence[str]) -> Metric:
    bleu = BLEU(lowercase=True, force=True)
    each = (bleu.corpus_score([q], [[gold]]) for q, gold in zip(questions, golds, strict=True))
    counts = np.array([[*s.counts, *s.totals, s.sys_len, s.ref_len] for s in each])

    def of(rows: Rows) -> float:
        sums = counts[rows].sum(0).tolist()
        return float(BLEU.compute_bleu(sums[:4], sums[4:8], sums[8], sums[9], "exp").score) / 100

    return Metric(of, str(bleu.get_signature()))


def _distinct(texts: Sequence[str]) -> Statistic:
    """The share of word pairs that differ. Each is worth one over its count in the whole set."""
    pairs = [list(pairwise(text.split())) for text in texts]
    counts = Counter(pair for own in pairs for pair in own)
    worth = np.array([sum(1 / counts[pair] for pair in own) for own in pairs])
    sizes = np.array(list(map(len, pairs)))
    return lambda rows: float(worth[rows].sum() / max(int(sizes[rows].sum()), 1))
