"""The attention that Cao and Liu show in their Figures 7 to 9."""

from itertools import accumulate, pairwise

from hopsmith.reader.decoding import Query
from hopsmith.reader.model import Reader
from hopsmith.reader.windows import Tokens
from hopsmith.records import Attention


def attention(reader: Reader, query: Query) -> list[Attention]:
    """For each window, Eq. 12: every question token's softmax over the context."""
    return [
        Attention(
            _texts(query.question.strip(), window.question),
            _texts(window.page.text, window.context),
            tuple(accumulate(window.paragraph_lengths()[:-1], initial=0)),
            tuple(map(tuple, logits.similarity.softmax(0).T.tolist())),
        )
        for window, logits in reader.look([query])[0]
    ]


def _texts(text: str, tokens: Tokens) -> tuple[str, ...]:
    ends = [tokens.spans[0][0], *(end for _, end in tokens.spans)]
    return tuple(text[start:end] for start, end in pairwise(ends))
