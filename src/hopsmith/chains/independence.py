"""Whether a chain's hops are truly apart, so that none can be skipped."""

from collections.abc import Sequence
from itertools import permutations

from hopsmith.chains.graph import EntityGraph
from hopsmith.records import Step
from hopsmith.text.names import contains


def are_independent(steps: Sequence[Step], graph: EntityGraph) -> bool:
    """True if no step's text speaks of an entity that belongs only to another step.

    A step's text is its whole passage and title or, where the two steps share a passage, its
    sentence. A passage about the bridge that also names the start would answer the question alone.
    """
    for step, other in permutations(steps, 2):
        if step.sentence == other.sentence:
            return False
        passage = step.sentence.passage
        nearby = [] if passage == other.sentence.passage else graph.sentences[passage]
        text = [
            s for s in (*step.evidence, *nearby) if s not in other.evidence or s == step.sentence
        ]
        own = (step.known.entity, step.target.entity)
        ends = (end for end in (other.known, other.target) if end.entity not in own)
        title = passage.title if passage.source != other.sentence.source else ""
        if any(graph.occurs(end, text) or contains(title, end.entity.name) for end in ends):
            return False
    return True
