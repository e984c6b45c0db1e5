"""From the network's logits to an answer and its supporting sentences."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from hopsmith.reader.network import Form, Logits
from hopsmith.reader.windows import Place, Span, Window
from hopsmith.records import Titled

_LONGEST_ANSWER = 30  # tokens
_LETTER = r"[^\W_\u0e00-\u0eff\u2e80-\U0010ffff]"  # or a digit, in a script that has spaces
_INSIDE_A_WORD = re.compile(rf"(?<={_LETTER}){_LETTER}")
_WORDS = {Form.YES: "yes", Form.NO: "no"}


@dataclass(frozen=True, slots=True)
class Query:
    """A question on paragraphs. The answer may not start or end in one of the `excluded` names."""

    question: str
    paragraphs: tuple[Titled, ...]
    excluded: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The best answer, even where there seems to be none.

    `margin` is the log odds that the paragraphs hold an answer, and `probability` is this one's if
    they do. `support` has each sentence's probability, and `place` the sentence that has the span.
    """

    answer: str
    margin: float
    probability: float = 1.0
    support: Sequence[Sequence[float]] = ()
    place: Place | None = None
    computed: bool = False  # from the values of the options that it compares

    @property
    def sureness(self) -> float:
        """The probability that there is an answer, and that it is this one."""
        return self.probability / (1 + math.exp(-self.margin))


def decode(query: Query, windows: Sequence[tuple[Window, Logits]]) -> Reading:
    """The answer of the surest window. A sentence's support is its highest in any window."""
    support = [[0.0] * len(sentences) for _, sentences in query.paragraphs]
    for window, logits in windows:
        chances = logits.support.sigmoid().tolist()
        for (paragraph, index), chance in zip(window.sentences(), chances, strict=True):
            support[paragraph][index] = max(support[paragraph][index], chance)
    readings = (_read(query, *pair, support) for pair in windows)
    return max(
        readings, key=lambda reading: reading.sureness, default=Reading("", -math.inf, 0.0, support)
    )


def best_span(starts: Tensor, ends: Tensor) -> tuple[int, int, float]:
    """The first and last token of the best span, and its score."""
    padded = torch.nn.functional.pad(ends, (0, _LONGEST_ANSWER - 1), value=-torch.inf)
    scores = starts[:, None] + padded.unfold(0, _LONGEST_ANSWER, 1)  # (start, length - 1)
    start, extra = divmod(int(scores.argmax()), _LONGEST_ANSWER)
    return start, start + extra, float(scores[start, extra])


def _read(query: Query, window: Window, logits: Logits, support: list[list[float]]) -> Reading:
    form = logits.form
    margin = float(form[: Form.NONE].logsumexp(0) - form[Form.NONE])
    forms = form[: Form.NONE].softmax(0)
    if (likeliest := Form(int(forms.argmax()))) is not Form.SPAN:
        return Reading(_WORDS[likeliest], margin, float(forms[likeliest]), support)

    text, edges = window.page.text, logits.edges.log_softmax(0)
    for name in query.excluded:
        for match in re.finditer(re.escape(name), text):
            edges[list(window.context.within(match.span()))] = -torch.inf
    spans = []
    for place, tokens in window.sentences().items():  # an answer lies within one sentence
        first, last, score = best_span(*edges[tokens.start : tokens.stop].T)
        span = window.context.spans[tokens[first]][0], window.context.spans[tokens[last]][1]
        spans.append((math.exp(score), _whole_words(text, span), place))
    _, answer, place = max(spans, key=lambda item: item[0])
    again = re.finditer(rf"(?<!{_LETTER}){re.escape(answer)}(?!{_LETTER})", text)
    same = [window.context.within(match.span()) for match in again]
    starts, ends = (edges[[run[-side] for run in same if run], side].exp().sum() for side in (0, 1))
    return Reading(answer, margin, float(forms[Form.SPAN] * starts * ends), support, place)


def _whole_words(text: str, span: Span) -> str:
    """The span's text, grown to the ends of any words that the model's pieces cut through."""
    start, end = span
    while _INSIDE_A_WORD.match(text, start):
        start -= 1
    while _INSIDE_A_WORD.match(text, end):
        end += 1
    return text[start:end].strip()
