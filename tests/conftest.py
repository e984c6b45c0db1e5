import json
import re
from pathlib import Path

import pytest
import reading_samples
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
from transformers import (
    BertConfig,
    BertModel,
    PreTrainedTokenizerFast,
    T5Config,
    T5ForConditionalGeneration,
)

from hopsmith import Document
from hopsmith.chains.graph import EntityGraph
from hopsmith.text.analysis import analyse
from hopsmith.text.parsing import load_pipeline


@pytest.fixture(scope="session", autouse=True)
def shared_cache(tmp_path_factory):
    """The cache of the fixtures that outlive a test. No test touches the user's own."""
    with pytest.MonkeyPatch.context() as patch:
        folder = tmp_path_factory.mktemp("cache")
        patch.setenv("HOPSMITH_CACHE", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch, request, shared_cache):
    folder = tmp_path_factory.mktemp("cache")
    if request.node.get_closest_marker("shipped"):  # their engines are too large to build anew
        (shared_cache / "engines").mkdir(exist_ok=True)
        (folder / "engines").symlink_to(shared_cache / "engines")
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


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """A folder with an untrained BERT that knows the samples' words, and single letters."""
    folder = tmp_path_factory.mktemp("tiny_bert")
    letters = list(map(chr, range(33, 127)))
    known = sorted(set(re.findall(r"[A-Za-z]{2,}", repr(reading_samples.ROWS))))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{c}" for c in letters), *known]
    tokenizer = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="[PAD]", sep_token="[SEP]", model_max_length=96
    ).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return folder


@pytest.fixture(scope="session")
def questions(tmp_path_factory):
    """A file of the sample questions."""
    path = tmp_path_factory.mktemp("questions") / "questions.json"
    path.write_text(json.dumps(reading_samples.ROWS))
    return path
