from pathlib import Path

import pytest
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import PreTrainedTokenizerFast, T5Config, T5ForConditionalGeneration

from hopsmith import Document
from hopsmith.chains.graph import EntityGraph
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """The cache of the fixtures that outlive a test. No test touches the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOPSMITH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("HOPSMITH_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def harbour():
    return Path(__file__).parent.parent / "examples" / "harbour"


@pytest.fixture(scope="session")
def nlp():
    return load_pipeline()


@pytest.fixture(scope="session")
def parse(nlp):
    """Analyse texts. "Title: text" has a title, and a newline parts two passages."""

    def run(*texts):
        documents = []
        for number, text in enumerate(texts):
            title, _, body = text.rpartition(": ")
            documents.append(Document.from_paragraphs(f"{number}", body.split("\n"), title=title))
        return list(analyse(documents, nlp))

    return run


@pytest.fixture(scope="session")
def graph_of(parse):
    return lambda *texts: EntityGraph(parse(*texts))


@pytest.fixture(scope="session")
def tiny_t5(tmp_path_factory):
    """A folder with an untrained T5 that reads ASCII one character at a time."""
    folder = tmp_path_factory.mktemp("tiny_t5")
    pieces = ["<pad>", "</s>", "<unk>", "▁", *map(chr, range(33, 127))]
    vocabulary = [(piece, -2.0) for piece in pieces] + [("▁none", -1.0)]
    tokenizer = Tokenizer(models.Unigram(vocabulary, unk_id=2))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.Metaspace(), decoders.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing("$A </s>", None, [("</s>", 1)])
    PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="<pad>", eos_token="</s>", unk_token="<unk>"
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"d_model": 64, "d_kv": 16, "d_ff": 128, "num_layers": 1, "num_heads": 4}
    config = T5Config(vocab_size=len(vocabulary), decoder_start_token_id=0, **sizes)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder
