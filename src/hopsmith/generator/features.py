"""What the critic is told of a fact, of its wording, and of a whole question."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from hopsmith.chains.houses import addresses_the_reader
from hopsmith.generator.nesting import noun_to_repeat
from hopsmith.generator.prompts import KNOWN, Phrase, Task
from hopsmith.records import Chain, Step
from hopsmith.text.names import content_words, spaced, words

type Features = dict[str, float]
_WORD = 0.6  # a word's feature is small, so that the fit holds its weight back more
_ROLE = re.compile(r"the (?:[\w-]+ ){0,3}?(\w+) (?:of|for|on|in|at) \[X\]")
_ONE_OF = r"\b(?:an? |one of the |co-)(?:[\w-]+ ){0,3}"
_YEAR, _NAME = re.compile(r"\b\d{4}\b"), re.compile(r"(?: [A-Z][\w.-]*)+")
_BARE_NOUN = re.compile(r"\ban? [a-z]+(?:\??$| (?:for|in|with|to|on) )")  # "bought a venture in"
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
    if step.open:
        worded = sureness | _of_wording(step, phrase.text) | _of_choice(step, phrase.text)
        return fact_features(step.opened, task) | _only_for(task, worded)
    return sureness | fact_features(step, task) | _of_wording(step, phrase.text)


def join_features(chain: Chain, phrases: Sequence[str], houses: Mapping[str, str]) -> Features:
    """What makes a question tangled, or lets its last step be answered without the clue.

    `houses` has the employer of each handbook page.
    """
    clue, asking = phrases[0], phrases[-1]
    start, bridge = chain.steps[0].known.entity, chain.steps[-1].known.entity
    features: Features = {
        "bias": 1,
        "two sentences": bool(noun_to_repeat(phrases[:-1], asking)),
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
    if not any(step.open for step in chain.steps):
        return features
    told = content_words(clue) - {"x"}
    features |= {
        "has a house": bool(chain.house),
        "has no name": not chain.house and not chain.starts and not _NAME.search(clue + asking),
        "question's content": min(len(content_words(asking) - {"x"}), 5) - 2,
        "opens with a definition": chain.steps[0].open,
        "ends in a quiz": chain.steps[-1].open,
        "clue is in the last sentence": 2 * _share(told, chain.steps[-1].sentence.text),
        "clue's names are in the last passage": any(
            name in chain.steps[-1].sentence.passage.text for name in _NAME.findall(clue)
        ),
        "clue is in the last title": _share(told, chain.steps[-1].sentence.passage.title),
        "question is in the first passage": _share(
            content_words(asking) - {"x"}, chain.steps[0].sentence.passage.text
        ),
        "words of both": len(told & content_words(asking)),
    }
    passages = " ".join(step.sentence.passage.text for step in chain.steps)
    if houses.keys() & set(chain.sources) or addresses_the_reader(passages):
        features |= {"handbook": 2, "handbook question's content": features["question's content"]}
    return _only_for("open", features)


def fact_features(step: Step, task: Task) -> Features:
    """What is known of a step before the generator sees it."""
    if step.open:
        return {task: 1} | _only_for(task, _of_statement(step))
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
    task = next(task for task in Task if task in features)
    if task in (Task.DEFINE, Task.QUIZ):
        return features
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


def _of_statement(step: Step) -> Features:
    known, said = step.known, step.sentence.text
    features: Features = {
        f"known is {known.entity.kind}": 1,
        f"known by {known.link}": 1,
        "known is one word": len(words(known.entity.name)) == 1,
        "known has a document": bool(known.entity.home),
        "known has a category": bool(known.entity.category),
        "sentence's length": 2 * math.log(len(said) / 150),
        "first sentence": step.sentence.index == 0,
        "first passage": step.sentence.passage.start == 0,
        "sentence has a year": bool(_YEAR.search(said)),
        "sentence has a number": bool(re.search(r"\d", said)),
        "sentence has a quotation": bool(re.search('["“]', said)),
        "names in the sentence": min(len(_NAME.findall(said)), 5) / 2,
    }
    return features | {f"role {word}": _WORD for word in step.relation.split()}


def _of_choice(step: Step, text: str) -> Features:
    """How specific the words are that the generator chose, and what it chose as an answer."""
    own, said, answer = text.replace(KNOWN, ""), step.sentence.text, step.target
    places = [words(said).index(word) for word in words(own) if word in content_words(said)]
    features: Features = {
        "names": min(len(_NAME.findall(own)), 3),
        "has initials": bool(re.search(r"\b[A-Z]{2,}", own)),
        "has a year": bool(_YEAR.search(own)),
        "has a bare noun": bool(_BARE_NOUN.search(text)),
        "content": len(content_words(own)) / 2 - 2,
        "copied": 2 * _share(frozenset(map(" ".join, pairwise(words(own)))), said),
        "jumps": sum(not 0 < later - earlier <= 4 for earlier, later in pairwise(places)) / 2,
    }
    if answer == step.known:
        return features
    following = answer.sentence.passage.slice(answer.end, answer.sentence.end)
    before = answer.sentence.passage.slice(answer.sentence.start, answer.start)
    return features | {
        f"answer is {answer.entity.kind}": 1,
        "answer is one word": len(words(answer.text)) == 1,
        "answer comes first": answer.start < step.known.start,
        "answer ends its clause": following[:1] in ".,;",
        "answer is listed": bool(re.match(r",? (?:and|or) ", following))
        or before.endswith((" and ", " or ")),
        "gap": math.log1p(max(step.known.start - answer.end, answer.start - step.known.end) / 30),
    }


def _share(parts: frozenset[str], text: str) -> float:
    """The share of `parts` that `text` has."""
    return sum(f" {part} " in spaced(text) for part in parts) / max(len(parts), 1)


def _only_for(sort: str, features: Features) -> Features:
    """Open steps go wrong in ways of their own, and so have weights of their own."""
    return {f"{sort}: {name}": value for name, value in features.items()}


def _odds(chance: float) -> float:
    return math.log(max(chance, 1e-4) / max(1 - chance, 1e-4))
