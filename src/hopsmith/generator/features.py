"""What the critic is told of a fact, of its wording, and of a whole question."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from hopsmith.generator.prompts import KNOWN, Phrase, Task
from hopsmith.records import Chain, Step
from hopsmith.text.names import content_words, words

type Features = dict[str, float]
_WORD = 0.6  # a word's feature is small, so that the fit holds its weight back more
_ROLE = re.compile(r"the (?:[\w-]+ ){0,3}?(\w+) (?:of|for|on|in|at) \[X\]")
_ONE_OF = r"\b(?:an? |one of the |co-)(?:[\w-]+ ){0,3}"
_SERIES = re.compile(r"\b(?:including|such as|among|notably|various|several|multiple|many|also)\b")


def step_features(step: Step, task: Task, phrase: Phrase) -> Features:
    """How sure the generator was, what sort of fact it worded, and the words that it chose."""
    logs = [math.log(chance) for chance in phrase.chances]
    sureness = {
        "opening": _odds(phrase.chances[0]) / 2,
        "refusal": _odds(phrase.refusal) / 2,
        "weakest": _odds(min(phrase.chances)),
        "likelihood": sum(logs),
        "fluency": 10 * sum(logs) / len(logs),
    }
    return sureness | fact_features(step, task) | _of_wording(step, phrase.text)


def join_features(chain: Chain, phrases: Sequence[str]) -> Features:
    """What makes a question tangled, or lets its last step be answered without the clue."""
    clue, asking = phrases[0], phrases[-1]
    start, bridge = chain.steps[0].known.entity, chain.steps[-1].known.entity
    return {
        "bias": 1,
        "three hops": len(phrases) > 2,
        "clue's length": len(words(clue)) / 3 - 2,
        "question's length": len(words(asking)) / 3 - 2,
        "words after the start": min(len(words(clue.partition(KNOWN)[2])), 4) / 2,
        "words after the clue": min(len(words(asking.partition(KNOWN)[2])), 4) / 2,
        "question has a number": bool(re.search(r"\d", asking)),
        "question goes backward": chain.steps[-1].backward,
        "start is one word": len(words(start.name)) == 1,
        "start has a document": bool(start.home),
        "bridge has a document": bool(bridge.home),
        "one document": len(chain.sources) == 1,
        "one passage": len({step.sentence.passage for step in chain.steps}) < len(chain.steps),
        f"start is {start.kind}": 1,
        f"bridge is {bridge.kind}": 1,
        f"answer is {chain.answer.entity.kind}": 1,
    }


def fact_features(step: Step, task: Task) -> Features:
    """What is known of a step before the generator sees it."""
    known, target, sentence = step.known, step.target, step.sentence
    gap = max(known.start - target.end, target.start - known.end, 0)
    features: Features = {
        task: 1,
        f"{task} backward": step.backward,
        f"{known.entity.kind} to {target.entity.kind}": 1,
        "distance": step.distance,
        "transitive": step.transitive,
        "gap": math.log1p(gap / 30),
        "sentence's length": 2 * math.log(len(sentence.text) / 150),
        "first sentence": sentence.index == 0,
        "known has a number": bool(re.search(r"\d", known.entity.name)),
    }
    for end, mention in (("known", known), ("target", target)):
        features |= {
            f"{end} is {mention.entity.kind}": 1,
            f"{end} by {mention.link}": 1,
            f"{end} is one word": len(words(mention.entity.name)) == 1,
            f"{end} has a document": bool(mention.entity.home),
            f"{task} in the {end}'s document": mention.entity.home == sentence.source,
        }
    return features | {f"relation {word}": _WORD for word in step.relation.split()}


def crossed(features: Features) -> Features:
    """A fact's features, and each again for its task and direction: "wrote" reads one way only."""
    task = Task.ASK if Task.ASK in features else Task.DESCRIBE
    way = f"{task} {'<' if features.get(f'{task} backward') else '>'}"
    return features | {f"{way} {name}": value for name, value in features.items()}


def _of_wording(step: Step, text: str) -> Features:
    own, spelt = text.replace(KNOWN, ""), [re.sub(r"\d+", "0", word) for word in words(text)]
    said = step.sentence.text
    features: Features = {
        "length": len(words(own)) / 3 - 2,
        "new words": len(content_words(own) - content_words(said)),
        "has a number": bool(re.search(r"\d", own)),
        "has a name": bool(re.search(r".[A-Z]", own)),
        "words after": min(len(words(text.partition(KNOWN)[2])), 4) / 2,
    }
    if role := _ROLE.match(text):
        features["the sentence has only an"] = bool(re.search(_ONE_OF + role[1], said))
    features["one of a series"] = bool(_SERIES.search(said)) and text.startswith("the ")
    pairs = map(" ".join, pairwise(["^", *spelt, "$"]))
    return features | {f"says {part}": _WORD for part in (*spelt, *pairs)}


def _odds(chance: float) -> float:
    return math.log(max(chance, 1e-4) / max(1 - chance, 1e-4))
