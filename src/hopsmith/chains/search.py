"""All the chains of a corpus."""

from random import Random

from hopsmith.chains.comparison import comparison_chains
from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.intersection import intersection_chains
from hopsmith.chains.sequence import sequence_chains
from hopsmith.records import Chain


def find_chains(graph: EntityGraph, *, seed: int = 0) -> list[Chain]:
    """Every chain worth trying, with its score. The seed picks the pairs to compare."""
    return [
        *sequence_chains(graph),
        *intersection_chains(graph),
        *comparison_chains(graph, Random(seed)),
    ]
