"""Running every check on a batch of candidates."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

from spacy.language import Language

from hopsmith.chains.graph import EntityGraph
from hopsmith.reader.decoding import Query, Reading
from hopsmith.records import Candidate, Checks
from hopsmith.verify import alone, sorts, wording
from hopsmith.verify.reading import Probe, Probes


class Reads(Protocol):
    """Anything that can read."""

    def read(self, queries: Sequence[Query]) -> list[Reading]:
        """One reading for each query."""


class Checker:
    """Judges candidates against one corpus. A candidate stops at the first check that it fails."""

    def __init__(self, graph: EntityGraph, nlp: Language, reader: Reads) -> None:
        probes = Probes(graph)
        self._reader = reader
        self._readings: dict[Query, Reading] = {}  # many candidates share a hop
        self._wording: dict[str, Callable[[Candidate], str | None]] = {
            "well_formed": wording.ill_formed,
            "right_type": sorts.wrong_type,
            "nothing_given_away": wording.gives_away,
            "grounded": wording.ungrounded,
            "every_hop_needed": wording.skips_a_hop,
            "stands_alone": partial(alone.leans_on_context, graph, nlp),
            "likely_good": wording.unlikely,
        }
        self._reading: dict[str, Callable[[Candidate], Iterable[Probe]]] = {
            "hops_read_back": probes.hops_read_back,
            "reads_back": probes.reads_back,
            "no_single_passage": probes.one_passage_answers,
            "no_rival_answer": probes.rival_answers,
        }

    def check(self, candidates: Sequence[Candidate]) -> list[Checks]:
        """The verdict on each candidate."""
        results: list[dict[str, bool]] = [{} for _ in candidates]
        reasons: dict[int, str] = {}
        for name in (*self._wording, *self._reading):
            alive = [index for index in range(len(candidates)) if index not in reasons]
            faults = self._faults(name, [candidates[index] for index in alive])
            for index, fault in zip(alive, faults, strict=True):
                results[index][name] = fault is None
                if fault:
                    reasons[index] = fault
        return [Checks(i not in reasons, ran, reasons.get(i)) for i, ran in enumerate(results)]

    def _faults(self, name: str, candidates: list[Candidate]) -> list[str | None]:
        if name in self._wording:
            return [self._wording[name](candidate) for candidate in candidates]
        probes = [list(self._reading[name](candidate)) for candidate in candidates]
        queries = dict.fromkeys(probe.query for own in probes for probe in own)
        if new := [query for query in queries if query not in self._readings]:
            self._readings.update(zip(new, self._reader.read(new), strict=True))
        faults = [[probe.fault(self._readings[probe.query]) for probe in own] for own in probes]
        return [next(filter(None, own), None) for own in faults]
