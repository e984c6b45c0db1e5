"""Q-BLEU (Nema and Khapra, 2018): BLEU, mixed with how well a question keeps what it must ask."""

import re
from collections import Counter

from sacrebleu.metrics.bleu import BLEU
from spacy.lang.en.stop_words import STOP_WORDS

WEIGHTS = {"names": 0.41, "content": 0.36, "type": 0.20, "function": 0.03}
DELTA = 0.66
_ASKING = frozenset("what which who whom whose when where why how".split())
_BLEU = BLEU(lowercase=True, effective_order=True)


def q_bleu(question: str, gold: str) -> float:
    """Between 0 and 1. The texts must be cased, since names are found by their capitals."""
    bleu = _BLEU.sentence_score(question, [gold]).score / 100
    return DELTA * answerability(question, gold) + (1 - DELTA) * bleu


def answerability(question: str, gold: str) -> float:
    """The harmonic mean of weighted precision and recall. A class that neither has is matched."""
    own, wanted = _classes(question), _classes(gold)
    precision = recall = 0.0
    for name, weight in WEIGHTS.items():
        shared, neither = (own[name] & wanted[name]).total(), not own[name] and not wanted[name]
        precision += weight * (neither or shared / max(own[name].total(), 1))
        recall += weight * (neither or shared / max(wanted[name].total(), 1))
    return 2 * precision * recall / (precision + recall) if precision and question.strip() else 0.0


def _classes(text: str) -> dict[str, Counter[str]]:
    classes: dict[str, Counter[str]] = {name: Counter() for name in WEIGHTS}
    for position, word in enumerate(re.findall(r"\w+", text)):
        lower = word.lower()
        if word[0].isupper() and (position or lower not in STOP_WORDS):
            classes["names"][lower] += 1
        elif lower in STOP_WORDS:
            classes["type" if lower in _ASKING else "function"][lower] += 1
        else:
            classes["content"][lower] += 1
    return classes
