"""The attention that Cao and Liu show in their Figures 7 to 9."""

from itertools import accumulate, pairwise

import torch
from torch import Tensor

from hopsmith.reader.decoding import Query
from hopsmith.reader.model import Reader
from hopsmith.reader.windows import Tokens
from hopsmith.records import Attention


def attention(reader: Reader, query: Query) -> list[Attention]:
    """For each window, Eq. 12: every question word's softmax over the context."""
    maps = []
    for window, logits in reader.look([query])[0]:
        question, asking = _words(query.question.strip(), window.question)
        context, owning = _words(window.page.text, window.context)
        weights = (asking / asking.sum(0)).T @ logits.similarity.float().cpu().softmax(0).T @ owning
        firsts = accumulate(window.paragraph_lengths()[:-1], initial=0)
        starts = tuple(int(owning[first].argmax()) for first in firsts)
        maps.append(Attention(question, context, starts, tuple(map(tuple, weights.tolist()))))
    return maps


def _words(text: str, tokens: Tokens) -> tuple[tuple[str, ...], Tensor]:
    """The words that the tokens make, and which token belongs to which, as (token, word)."""
    words: list[str] = []
    owners = []
    for start, end in pairwise([tokens.spans[0][0], *(end for _, end in tokens.spans)]):
        if words and (start == end or text[start - 1 : start + 1].isalnum()):
            words[-1] += text[start:end]
        else:
            words.append(text[start:end])
        owners.append(len(words) - 1)
    return tuple(words), torch.nn.functional.one_hot(torch.tensor(owners)).float()
