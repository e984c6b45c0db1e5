import json
from dataclasses import replace
from itertools import product

import pytest
import reading_samples
import torch
from torch.nn.functional import cosine_similarity
from typer.testing import CliRunner

from hopsmith import (
    QUESTIONER_PRESETS,
    Example,
    HopsmithError,
    Reasoning,
    predict_questions,
    read_examples,
    train_questioner,
)
from hopsmith.cli.app import app
from hopsmith.patterns.model import Patterns
from hopsmith.questioner.attention import GraphAttention, Perspectives
from hopsmith.questioner.content import extract
from hopsmith.questioner.encoder import BREAK, source_words
from hopsmith.questioner.model import Questioner
from hopsmith.questioner.search import END, search
from hopsmith.questioner.writer import Ask

GOLD = {row["_id"]: row["question"] for row in reading_samples.ROWS}


def example(answer, *paragraphs):
    context = tuple((title, (text,)) for title, text in paragraphs)
    return Example("1", "", answer, "", tuple((title, 0) for title, _ in paragraphs), context)


FERRY = "Winter Ferry", "Winter Ferry is a 1990 film directed by Idris Halloran."
LEDGER = "The Salt Ledger", "The Salt Ledger is a 1984 film directed by Marta Kovář."
IDRIS = "Idris Halloran", "Idris Halloran was born in Galway."
STONE = "Grey Stone", "Grey Stone is a novel written by Idris Halloran."


def test_a_sequence_has_its_bridge_and_hides_its_answer(nlp):
    content = extract(example("Galway", FERRY, IDRIS), nlp)
    assert (content.reasoning, content.answer_type) == (Reasoning.SEQUENCE, "place")
    assert (content.nodes[:3], content.bridges) == (("Galway", "Idris Halloran", "Winter Ferry"), 1)
    assert {(1, 0), (2, 1)} <= set(content.edges)
    assert content.masked()[1] == "Idris Halloran: Idris Halloran was born in [A]."


def test_an_option_to_compare_stays_and_a_shared_answer_is_an_intersection(nlp):
    compared = extract(example("The Salt Ledger", FERRY, LEDGER), nlp)
    assert compared.reasoning is Reasoning.COMPARISON
    assert "[A]" not in "".join(compared.masked())
    assert extract(example("Idris Halloran", FERRY, STONE), nlp).reasoning is Reasoning.INTERSECTION


def test_nothing_comes_from_the_gold_question(nlp, questions):
    for gold in read_examples(questions):
        blind = replace(gold, question="", type="x", supporting_facts=gold.supporting_facts[::-1])
        assert extract(gold, nlp) == extract(blind, nlp)


@pytest.fixture
def settings(tiny_bert, tiny_t5):
    def make(preset, **changes):
        base = str(tiny_t5 if preset == "default" else tiny_bert)
        small = {"base": base, "width": 32, "dropout": 0.0, "learning_rate": 0.01}
        return replace(QUESTIONER_PRESETS[preset], **small | changes)

    return make


@pytest.fixture
def asks(nlp):
    contents = example("Galway", FERRY, IDRIS), example("no", FERRY, LEDGER, STONE), example("")
    return [Ask(extract(one, nlp), ((1, 2), (0, 3))[:n]) for n, one in enumerate(contents)]


def test_the_copy_distribution_sums_to_one_and_reaches_unknown_words(settings, asks):
    network = Questioner(settings("paper"), Patterns(["who"], 2, 4), ["Who", "?"]).network.eval()
    chances = network._teach(network._encode(asks), [["Who", "made"], [], ["?"]])
    assert torch.allclose(chances.sum(-1), torch.ones(3, 3))
    unknown = set(source_words(asks[1].content)) - {BREAK}
    assert "Kovář" in unknown
    assert chances[1, 0, 4:].count_nonzero() == len(unknown)


@pytest.mark.parametrize("preset", ["default", "paper", "baseline"])
def test_a_padded_batch_scores_as_its_items_do_alone(settings, asks, preset):
    patterns = None if preset == "baseline" else Patterns.load()
    network = Questioner(settings(preset), patterns, ["Who", "?"]).network.eval()
    texts = ["Who directed Winter Ferry?", "Who?", ""]
    alone = [network([ask], [text])[0] for ask, text in zip(asks, texts, strict=True)]
    assert torch.allclose(network(asks, texts)[0], torch.cat(alone), rtol=1e-4)


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_chain_and_the_pattern_each_guide_the_network(settings, asks, preset):
    ask, patterns = asks[0], Patterns.load()
    changed = [ask, Ask(ask.content, ((3, 2),)), Ask(replace(ask.content, bridges=0, edges=()))]
    for chain, distinct in ((True, 3), (False, 2)):
        network = Questioner(settings(preset, chain=chain), patterns, ["Who"]).network.eval()
        assert len({network([one], ["Who made it"])[0].item() for one in changed}) == distinct


def test_graph_attention_follows_its_equation():
    layer, nodes = GraphAttention(8), torch.randn(1, 3, 8)
    visible = torch.tensor([[[1, 1, 0], [1, 1, 1], [0, 0, 1]]]).bool()
    query, key, value = (f(nodes[0]).view(3, 4, 2) for f in (layer.query, layer.key, layer.value))
    for node, head in product(range(3), range(4)):
        near = visible[0, node]
        weights = (key[near, head] @ query[node, head] / 2**0.5).softmax(0)
        gathered = (layer(nodes, nodes, visible) - nodes)[0, node].view(4, 2)[head]
        assert torch.allclose(gathered, weights @ value[near, head], atol=1e-5)


def test_perspectives_are_weighted_cosines():
    layer, text, answer = Perspectives(6), torch.randn(1, 2, 6), torch.randn(1, 3, 6)
    found = layer(text, answer, torch.tensor([[True, True, False]]))[0].view(2, 4, -1)
    for word, matches in zip(text[0], found, strict=True):
        full, *_, pooled = layer.weights
        each = [cosine_similarity(pooled * word, pooled * other) for other in answer[0, :2]]
        assert torch.allclose(
            matches[0], cosine_similarity(full * word, full * answer[0, 1]), atol=1e-5
        )
        assert torch.allclose(matches[3], torch.maximum(*each), atol=1e-5)


def test_beam_search_finds_what_greedy_search_misses():
    table = {(): [0, 0.6, 0.4], ("a",): [0.4, 0.3, 0.3]}

    def step(drafts):
        chances = [table.get(draft.words, [1.0, 0, 0]) for draft in drafts]
        return torch.tensor(chances), torch.zeros(len(drafts))

    def run(beams, rows=1):
        return search(step, torch.zeros(rows), [[END, "a", "b"]] * rows, beams)

    torch.manual_seed(0)
    assert (run(1), run(2)) == ([("a",)], [("b",)])
    assert run(None, 400).count(("b",)) == pytest.approx(160, abs=35)


@pytest.mark.parametrize("preset", ["paper", "baseline"])
def test_a_tiny_network_learns_its_questions_then_reloads(tmp_path, questions, settings, preset):
    own = settings(preset, epochs=80, patterned=0.0)
    assert train_questioner(tmp_path / "m", examples=[questions] * 3, settings=own) == 9
    assert predict_questions(questions, questioner=tmp_path / "m", pattern="none") == GOLD


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_reinforcement_trains_either_network_further(
    tmp_path, questions, settings, tiny_bert, preset
):
    first, second = tmp_path / "a", tmp_path / "b"
    train_questioner(first, examples=[questions], settings=settings(preset, epochs=1))
    rewards = {"fluency": 0.0, "checks": 0.0, "word_vectors": str(tiny_bert)}
    further = settings(preset, epochs=2, gamma=1.0, **rewards)
    train_questioner(second, examples=[questions], settings=further, start_from=first)
    before, after = (Questioner.load(folder).network.state_dict() for folder in (first, second))
    assert any(not torch.equal(before[name], after[name]) for name in before)
    assert predict_questions(questions, questioner=second, pattern="uniform").keys() == GOLD.keys()


def test_a_model_without_patterns_cannot_be_asked_for_one(tmp_path, questions, settings):
    train_questioner(tmp_path / "m", examples=[questions], settings=settings("baseline", epochs=1))
    with pytest.raises(HopsmithError, match="without patterns"):
        predict_questions(questions, questioner=tmp_path / "m", pattern="matched")


@pytest.mark.shipped
def test_the_command_asks_of_records_that_have_no_question(tmp_path):
    facts = [[FERRY[0], 0], [IDRIS[0], 0]]
    row = {"answer": "Galway", "context": [[title, [text]] for title, text in (FERRY, IDRIS)]}
    rows = [
        row | {"_id": "a", "supporting_facts": facts},
        row | {"_id": "b"},
        row | {"_id": "c", "answer": ""},
    ]
    (tmp_path / "data.json").write_text(json.dumps(rows))
    result = CliRunner().invoke(app, ["predict", "questions", str(tmp_path / "data.json")])
    written = json.loads(result.stdout)
    assert "Winter Ferry" in written["a"]
    assert "Galway" not in written["a"]
    assert (written["b"][-1], written["c"]) == ("?", "")
