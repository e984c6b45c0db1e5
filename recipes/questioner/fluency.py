"""Train a small causal model for the fluency reward, where the usual one cannot be had.

Usage: python recipes/questioner/fluency.py TOKENIZER QUESTIONS FOLDER

Give it SQuAD's questions. They are single-hop, so it then tells a run nothing of the unlabelled
questions that the ablations withhold.
"""

import sys
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer, GPT2Config, GPT2LMHeadModel

from hopsmith import Observer, read_questions
from hopsmith.training.loop import fit
from hopsmith.training.settings import Settings

tokenizer = AutoTokenizer.from_pretrained(sys.argv[1])
texts = [f"{tokenizer.bos_token}{question}" for question in read_questions(sys.argv[2])]
model = GPT2LMHeadModel(GPT2Config(n_embd=256, n_layer=4, n_head=4, n_positions=512))


def loss(network: GPT2LMHeadModel, rows: list[list[int]], device: torch.device) -> Tensor:
    """Cross-entropy, without the padding."""
    ids = pad_sequence(list(map(torch.tensor, rows)), True, -100).to(device)
    return network(ids.clamp(min=0), labels=ids).loss


fit(
    model,
    [ids[:64] for ids in tokenizer(texts).input_ids],
    Settings(epochs=3, batch_size=256, learning_rate=2e-3, bf16=True),
    loss=loss,
    length=len,
    folder=Path(sys.argv[3]),
    finish=lambda folder: (model.save_pretrained(folder), tokenizer.save_pretrained(folder)),
    observer=Observer(),
)
