import torch
from torch.nn.functional import leaky_relu

from hopsmith.reader.encoders import WordEncoder
from hopsmith.reader.entities import Grapher, Graphs
from hopsmith.reader.fusion import Fusion
from hopsmith.reader.windows import Page, cut


def test_edges_join_a_sentence_an_entity_and_a_subject_with_its_paragraph(nlp):
    page = Page.of(
        [
            (
                "Winter Ferry",
                ("Winter Ferry is a film by Idris Halloran.", " Critics in Paris cheered."),
            ),
            ("Idris Halloran", ("Idris Halloran was born in Galway.",)),
        ]
    )
    (window,) = cut("Where?", page, WordEncoder.tokenize, 100)
    graphs = Grapher(nlp)([window], torch.device("cpu"))
    names = [" ".join(window.context.pieces[i] for i in row.nonzero()) for row in graphs.tokens[0]]
    assert names == ["Winter Ferry", "Idris Halloran", "Paris", "Idris Halloran", "Galway"]
    assert graphs.edges[0].triu(1).nonzero().tolist() == [[0, 1], [0, 2], [1, 3], [3, 4]]


def test_the_fusion_block_follows_its_equations():
    torch.manual_seed(0)
    block, context, question = Fusion(4), torch.randn(1, 5, 4), torch.randn(1, 2, 4)
    tokens = torch.tensor([[[1, 1, 0, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 1, 1]]]).bool()
    graphs = Graphs(tokens, torch.tensor([[[1, 1, 0], [1, 1, 1], [0, 1, 1]]]).bool())
    messages = []
    for own in tokens[0]:
        node = torch.cat([context[0, own].mean(0), context[0, own].amax(0)])
        messages.append(
            block.message((block.match(node) @ question[0].mean(0) / 2).sigmoid() * node)
        )
    received = torch.zeros(3, 4)
    for sender, near in zip(messages, graphs.edges[0], strict=True):
        scores = [block.edge.weight.flatten() @ torch.cat([sender, other]) for other in messages]
        received[near] += leaky_relu(torch.stack(scores))[near].softmax(0)[:, None] * sender
    found = block.spread(block.pool(context, graphs), question, torch.ones(1, 2).bool(), graphs)
    torch.testing.assert_close(found[0], received.relu())
