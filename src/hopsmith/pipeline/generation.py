"""Documents in, verified questions out."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hopsmith.chains.graph import EntityGraph
from hopsmith.chains.search import find_chains
from hopsmith.corpus.files import Corpus, Paths, load_corpus
from hopsmith.corpus.questions import read_questions
from hopsmith.generator.composer import Composer
from hopsmith.generator.critic import Critic
from hopsmith.generator.rewording import rewordings
from hopsmith.pipeline.assembly import make_record
from hopsmith.pipeline.duplicates import Asked
from hopsmith.pipeline.only import Only
from hopsmith.pipeline.schedule import Schedule
from hopsmith.pipeline.shortlist import Shortlist
from hopsmith.pipeline.tally import DUPLICATE, REFUSED, Tally
from hopsmith.records import Chain, HopsmithError, NoQuestionsError, Observer, Record
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline, parse_cache

_BATCH = 32  # chains; fixed, so that a smaller `n` gives the first records of a larger one
_CHECKED = 2  # the fewest candidates to check for each batch, where none is promising
_LAST = 8  # candidates to check at a time, once every chain has been worded
_WRITING = "Writing and checking"
_ADVICE = (
    "A question needs two sentences that state different facts about one name or key term. "
    "Add documents that speak of the same people, places or things."
)


class Generation:
    """One run of the main job. Iterate it to get each record as it passes; `tally` has the counts.

    `rejected` has the questions that were worded but failed a check. The arguments and errors are
    those of `generate`.
    """

    def __init__(
        self,
        documents: Paths | Corpus,
        *,
        n: int = 30,
        seed: int = 0,
        only: Only | None = None,
        style: str | Path | None = None,
        generator: str | Path | None = None,
        reader: str | Path | None = None,
        pipeline: str | Path | None = None,
        ray: str | None = None,
        observer: Observer | None = None,
    ) -> None:
        if n < 1:
            raise HopsmithError(f"n must be at least 1, not {n}.")
        self._examples = read_questions(style) if style else []
        self._corpus = documents if isinstance(documents, Corpus) else load_corpus(documents)
        self._n, self._seed, self._observer = n, seed, observer or Observer()
        self._models = generator, reader, ray
        self._nlp = load_pipeline(pipeline)
        self._only = only or Only()
        self.tally = Tally(self._corpus.skipped)
        self.rejected: list[Record] = []

    def __iter__(self) -> Iterator[Record]:
        tally = self.tally = Tally(self._corpus.skipped)
        self.rejected = []
        graph = self._parse()
        found = find_chains(graph, seed=self._seed)
        chains = [chain for chain in found if self._only.admits(chain)]
        tally.chains = len(chains)
        if not found:
            raise NoQuestionsError(f"Found nothing to link in the documents. {_ADVICE}")
        if not chains:
            raise NoQuestionsError(f"None of the {len(found)} chains is of the kind asked for.")
        for record in self._records(graph, chains):
            tally.verified[record.reasoning] += 1
            self._observer.advance(_WRITING, tally.verified.total(), self._n)
            yield record
            if tally.verified.total() == self._n:
                return
        if not tally.verified:
            raise NoQuestionsError(f"No question passed the checks. {_ADVICE}")

    def _parse(self) -> EntityGraph:
        documents, analyses = self._corpus.documents, []
        for analysis in analyse(documents, self._nlp, parse_cache(self._nlp)):
            analyses.append(analysis)
            self._observer.advance("Parsing", len(analyses), len(documents))
        graph = EntityGraph(analyses)
        self.tally.documents = len(documents)
        self.tally.passages = len(graph.sentences)
        self.tally.sentences = sum(map(len, graph.sentences.values()))
        self.tally.entities = len(graph.leaving.keys() | graph.reaching.keys())
        self.tally.facts = sum(len(analysis.facts) for analysis in analyses)
        return graph

    def _records(self, graph: EntityGraph, chains: list[Chain]) -> Iterator[Record]:
        self._observer.advance("Loading models", 0, 1, "the first run downloads 1.6 GB")
        # Importing the networks takes seconds, which a run with nothing to link should not wait.
        from hopsmith.patterns.model import Patterns
        from hopsmith.patterns.style import Style
        from hopsmith.pipeline.resuming import Networks
        from hopsmith.verify.checker import Checker

        networks = Networks(*self._models)
        composer, checker = Composer(networks, Critic.load()), Checker(graph, self._nlp, networks)
        self._observer.advance(_WRITING, 0, self._n)
        style = Style(self._examples, Patterns.load(), self._nlp) if self._examples else None
        schedule = Schedule(composer.rank(chains), self._seed, style.comparisons if style else None)
        shortlist, asked = Shortlist(), Asked()

        def worth_trying(chain: Chain) -> bool:
            if asked.covers(chain):
                self._count(DUPLICATE)
            elif not composer.allows(chain):
                self._count(REFUSED)
            else:
                return True
            return False

        while (batch := schedule.take(_BATCH, worth_trying)) or shortlist:
            for candidate in composer.compose(batch):
                if candidate:
                    shortlist.add(candidate)
                else:
                    self._count(REFUSED)
            offered = shortlist.take(_CHECKED if batch else _LAST)
            due = [candidate for candidate in offered if worth_trying(candidate.chain)]
            for candidate, checks in zip(due, checker.check(due), strict=True):
                checks = asked.check(candidate, checks)
                if style and checks.verified:
                    candidate = replace(candidate, question=style.nearest(rewordings(candidate)))
                record = make_record(candidate, checks, graph)
                if record.checks.verified:
                    self.tally.tried += 1
                    schedule.accept(candidate.chain)
                    shortlist.accept(candidate)
                    yield record
                else:
                    self._count(list(record.checks.results)[-1])
                    self.rejected.append(record)

    def _count(self, reason: str) -> None:
        self.tally.tried += 1
        self.tally.rejected[reason] += 1


def generate(
    documents: Paths | Corpus,
    *,
    n: int = 30,
    seed: int = 0,
    only: Only | None = None,
    style: str | Path | None = None,
    generator: str | Path | None = None,
    reader: str | Path | None = None,
    pipeline: str | Path | None = None,
    ray: str | None = None,
) -> list[Record]:
    """Up to `n` verified multi-hop questions; fewer where the documents hold no more.

    Args:
        documents: Files and folders, or a corpus that is already loaded.
        n: How many questions to make.
        seed: The same documents and seed give the same records.
        only: Limits on the kind of question.
        style: A file of example questions, whose phrasing and share of comparisons to follow.
        generator: A folder from `train_generator`, in place of the shipped model.
        reader: A folder from `train_reader`, to check with in place of the shipped model.
        pipeline: The name or folder of a spaCy pipeline, in place of the shipped one.
        ray: The address of a Ray cluster on which to run the networks.

    Raises:
        NoQuestionsError: if not one question passes the checks.
        HopsmithError: if the input is bad, or a model cannot be had.
    """
    run = Generation(
        documents,
        n=n,
        seed=seed,
        only=only,
        style=style,
        generator=generator,
        reader=reader,
        pipeline=pipeline,
        ray=ray,
    )
    return list(run)
