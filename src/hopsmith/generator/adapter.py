"""A pretrained seq2seq model under a LoRA adapter."""

from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
from transformers.activations import NewGELUActivation

from hopsmith.runtime.weights import BaseModel


def adapted(base: BaseModel, rank: int) -> tuple[Any, Any]:
    """The tokenizer, and the network with a new adapter, which changes nothing until trained."""
    folder = base.fetch()
    network = AutoModelForSeq2SeqLM.from_pretrained(
        folder,
        use_safetensors=True,
        dropout_rate=0.0,
        attn_implementation="eager",  # the fused kernel is slower on such short inputs
    )
    for module in network.modules():
        if isinstance(getattr(module, "act", None), NewGELUActivation):
            module.act = torch.nn.GELU("tanh")  # the same function, in one kernel
    lora = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear")
    return AutoTokenizer.from_pretrained(folder), get_peft_model(network, lora)
