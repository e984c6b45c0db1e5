"""The documents that an export or a report may be given."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hopsmith.corpus.files import Corpus, Paths


def as_corpus(documents: Paths | Corpus | None) -> Corpus | None:
    """Load `documents`, if there are any. That imports spaCy, which takes seconds."""
    if documents is None:
        return None
    from hopsmith.corpus.files import Corpus, load_corpus

    return documents if isinstance(documents, Corpus) else load_corpus(documents)
