"""Each layer of Cao and Liu's network, against a plain loop over its equations."""

import pytest
import torch

from hopsmith.reader.decoding import best_span
from hopsmith.reader.encoders import Highway
from hopsmith.reader.interaction import Decomposition, Interaction, Similarity
from hopsmith.reader.mixers import BiGRU, Runs, length_mask

WIDTH, CPU = 6, torch.device("cpu")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def similarities(layer, context, question):
    """Eq. 1 to 4."""
    first, second = layer.of_context.weight[0], layer.of_question.weight[0]
    scores = [[first @ h + second @ u + (h * layer.scale) @ u for u in question] for h in context]
    return torch.stack([torch.stack(row) for row in scores])


def decomposed(layer, context, question):
    """Eq. 5 to 8."""
    scores, rows = similarities(layer.similarity, context, question), []
    for j, u in enumerate(question):
        attended = sum(a * h for a, h in zip(scores[:, j].softmax(0), context, strict=True))
        rows.append(layer.fuse.weight @ torch.cat([u, attended, u * attended]))
    return torch.stack(rows)


def interacted(layer, context, question):
    """Eq. 9 to 17, with the J matrices of Eq. 13 built one by one."""
    if layer.decomposition:
        question = decomposed(layer.decomposition, context, question)
    scores, rows = similarities(layer.similarity, context, question), []
    fine = sum(scores[:, j].softmax(0)[:, None] * context for j in range(len(question)))
    coarse = sum(b * h for b, h in zip(scores.amax(1).softmax(0), context, strict=True))
    for t, h in enumerate(context):
        asked = sum(a * u for a, u in zip(scores[t].softmax(0), question, strict=True))
        products = [h * fine[t], fine[t] * asked] if layer.fine else [h * asked, h * coarse]
        rows.append(torch.cat([h, asked, *products]))
    return torch.stack(rows)


def test_similarity():
    layer, context, question = Similarity(WIDTH), torch.randn(5, WIDTH), torch.randn(3, WIDTH)
    expected = similarities(layer, context, question)
    torch.testing.assert_close(layer(context[None], question[None])[0], expected)


def test_decomposition_ignores_padding():
    layer, context, question = (
        Decomposition(WIDTH),
        torch.randn(2, 5, WIDTH),
        torch.randn(2, 3, WIDTH),
    )
    result = layer(context, length_mask([5, 2], CPU), question)
    torch.testing.assert_close(result[1], decomposed(layer, context[1, :2], question[1]))


@pytest.mark.parametrize("decompose", [False, True])
@pytest.mark.parametrize("fine", [False, True])
def test_each_interaction_on_a_padded_batch(decompose, fine):
    layer = Interaction(WIDTH, decompose=decompose, fine=fine)
    context, question, lengths, words = (
        torch.randn(2, 7, WIDTH),
        torch.randn(2, 4, WIDTH),
        [7, 3],
        [2, 4],
    )
    result, _ = layer(context, length_mask(lengths, CPU), question, length_mask(words, CPU))
    for row, (length, count) in enumerate(zip(lengths, words, strict=True)):
        expected = interacted(layer, context[row, :length], question[row, :count])
        torch.testing.assert_close(result[row, :length], expected)


def test_highway():
    layer, inputs = Highway(WIDTH), torch.randn(WIDTH)
    linear = layer.both.weight @ inputs + layer.both.bias
    gate, change = linear[:WIDTH].sigmoid(), linear[WIDTH:].relu()
    torch.testing.assert_close(layer(inputs), gate * change + (1 - gate) * inputs)


def test_the_bigru_reads_each_paragraph_as_a_bidirectional_gru_does():
    layer, plain = BiGRU(4, WIDTH, 0.0), torch.nn.GRU(4, WIDTH // 2, bidirectional=True)
    reverse = {f"{name}_reverse": value for name, value in layer.backwards.state_dict().items()}
    plain.load_state_dict(layer.forwards.state_dict() | reverse)
    rows, lengths = torch.randn(2, 80, 4), [[25, 55], [1, 24, 30]]
    result = layer(rows, Runs(lengths, CPU))
    for row, own in enumerate(lengths):
        expected = torch.cat([plain(run)[0] for run in rows[row, : sum(own)].split(own)])
        torch.testing.assert_close(result[row, : sum(own)], expected)


@pytest.mark.parametrize("length", [1, 2, 29, 30, 31, 45, 80])
def test_the_best_span_is_the_best_by_enumeration(length):
    starts, ends = torch.randn(2, length)
    spans = [(i, j) for i in range(length) for j in range(i, min(i + 30, length))]
    assert best_span(starts, ends)[:2] == max(spans, key=lambda s: starts[s[0]] + ends[s[1]])
