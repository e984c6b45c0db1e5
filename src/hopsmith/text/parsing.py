"""Running the spaCy pipeline, once for each passage that it has not seen before."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from hopsmith.records import HopsmithError
from hopsmith.runtime.cache import Cache
from hopsmith.runtime.weights import SHIPPED
from hopsmith.text.view import View

_BATCH = 64  # passages


def load_pipeline(name: str | Path | None = None) -> Language:
    """Load a spaCy pipeline by name or folder. The default is the one in this package."""
    try:
        nlp = spacy.load(name or SHIPPED / "parser")
    except OSError as error:
        raise HopsmithError(
            f"Cannot load the spaCy pipeline {name}. Give an installed package or a folder."
        ) from error
    if not {"parser", "ner"} <= set(nlp.pipe_names):
        raise HopsmithError(f"The spaCy pipeline {name} needs both a parser and an ner component.")
    return nlp


def parse_cache(nlp: Language) -> Cache:
    """The cache of this pipeline's parses. Its vocabulary grows with use, so that is left out."""
    return Cache(spacy.about.__version__.encode(), nlp.to_bytes(exclude=["vocab"]))


def parse(views: Iterator[View], nlp: Language, cache: Cache | None) -> Iterator[View]:
    """Each view with its tokens parsed."""
    while batch := list(islice(views, _BATCH)):
        keys = [repr([token.text_with_ws for token in view.doc]) for view in batch]
        kept = cache.get(keys) if cache else {}
        new = {key: view.doc for key, view in zip(keys, batch, strict=True) if key not in kept}
        docs = dict(zip(new, nlp.pipe(new.values(), batch_size=_BATCH), strict=True))
        if cache and docs:
            cache.put({key: DocBin(docs=[doc]).to_bytes() for key, doc in docs.items()})
        for key, stored in kept.items():
            docs[key] = next(DocBin().from_bytes(stored).get_docs(nlp.vocab))
        yield from (replace(view, doc=docs[key]) for key, view in zip(keys, batch, strict=True))
