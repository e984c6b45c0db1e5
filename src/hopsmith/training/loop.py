"""The training loop: seeded, checkpointed by time, and resumable to the same weights."""

import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import torch
from accelerate import Accelerator
from safetensors import safe_open
from safetensors.torch import load_file, save

from hopsmith.records import HopsmithError, Observer
from hopsmith.runtime import saving
from hopsmith.runtime.folders import learnt
from hopsmith.training.settings import Settings

_FORMAT, _CHECKPOINT = "1", "checkpoint.safetensors"
_SORTED_TOGETHER = 30  # batches; sorting this many by length saves most padding, and still mixes


def check_new(folder: Path) -> None:
    """Refuse a folder that holds anything but a run that was cut short."""
    if folder.is_file() or (any(folder.glob("[!.]*")) and not (folder / _CHECKPOINT).exists()):
        raise HopsmithError(f"{folder} already holds other work. Choose a new folder.")


def fit[Item](
    model: torch.nn.Module,
    items: Sequence[Item],
    settings: Settings,
    *,
    loss: Callable[[Any, list[Item], torch.device], torch.Tensor],
    length: Callable[[Item], int],
    folder: Path,
    finish: Callable[[Path], None],
    observer: Observer,
) -> None:
    """Train the parameters of `model` that need gradients, and have `finish` save it in `folder`.

    A run goes on from the folder's checkpoint. Each update seeds itself, so a checkpoint needs no
    random state, and holds no pickle. The first is saved, to find out early if that fails, and the
    last, in case saving the model does.
    """
    checkpoint = folder / _CHECKPOINT
    accelerator = Accelerator(mixed_precision="bf16" if settings.bf16 else "no")
    parameters = learnt(model)
    optimizer = torch.optim.AdamW(parameters.values(), fused=True)
    model.to(accelerator.device).train()
    run = repr((replace(settings, checkpoint_seconds=0), items))
    stamp = {"format": _FORMAT, "run": hashlib.sha256(run.encode()).hexdigest()}
    done = _restore(checkpoint, parameters, optimizer, stamp) if checkpoint.exists() else 0
    prepared = accelerator.prepare_model(model, evaluation_mode=True)  # see `_share_gradients`

    batches = _plan([length(item) for item in items], settings)
    saved = time.monotonic()
    for step, batch in enumerate(batches[done:], done + 1):
        torch.manual_seed(settings.seed * len(batches) + step)
        warming, cooling = step / (0.05 * len(batches)), (len(batches) + 1 - step) / len(batches)
        optimizer.param_groups[0]["lr"] = settings.learning_rate * min(warming, cooling)
        share = batch[accelerator.process_index :: accelerator.num_processes]
        value = loss(prepared, [items[index] for index in share or batch[:1]], accelerator.device)
        accelerator.backward(value * (len(share) / len(batch)))
        if accelerator.num_processes > 1:
            _share_gradients(accelerator, list(parameters.values()))
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        due = step in (1, len(batches)) or time.monotonic() - saved >= settings.checkpoint_seconds
        if due and accelerator.is_main_process:
            _save(checkpoint, parameters, optimizer, stamp | {"step": str(step)})
            saved = time.monotonic()
        observer.advance("Training", step, len(batches), f"loss {value.item():.2f}")
    model.eval()
    if accelerator.is_main_process:
        finish(folder)
        checkpoint.unlink()


def _share_gradients(accelerator: Accelerator, parameters: list[torch.nn.Parameter]) -> None:
    """Sum them over the processes. PyTorch's wrapper fails where a batch leaves a head idle."""
    own = [torch.zeros_like(p) if p.grad is None else p.grad for p in parameters]
    for parameter, total in zip(parameters, accelerator.reduce(own, "sum"), strict=True):
        parameter.grad = total if total.any() else None


def _plan(lengths: list[int], settings: Settings) -> list[list[int]]:
    """The items of every update in the run."""
    random, size = Random(settings.seed), settings.batch_size
    plan = []
    for _ in range(settings.epochs):
        order = random.sample(range(len(lengths)), len(lengths))
        batches = []
        for start in range(0, len(order), size * _SORTED_TOGETHER):
            pool = sorted(order[start : start + size * _SORTED_TOGETHER], key=lengths.__getitem__)
            batches += [pool[first : first + size] for first in range(0, len(pool), size)]
        plan += random.sample(batches, len(batches))
    return plan


def _save(
    path: Path,
    parameters: dict[str, torch.nn.Parameter],
    optimizer: torch.optim.Optimizer,
    stamp: dict[str, str],
) -> None:
    tensors = {name: parameter.detach() for name, parameter in parameters.items()}
    for name, parameter in parameters.items():
        tensors |= {f"{name}/{key}": value for key, value in optimizer.state[parameter].items()}
    saving.save({path: save(tensors, metadata=stamp)})


def _restore(
    path: Path,
    parameters: dict[str, torch.nn.Parameter],
    optimizer: torch.optim.Optimizer,
    stamp: dict[str, str],
) -> int:
    """Load the weights and the optimiser's state, and return how many updates they have had."""
    with safe_open(path, "pt") as file:
        stored = file.metadata()
    if not stamp.items() <= stored.items():
        raise HopsmithError(
            f"{path} is from a run with other data or settings. Delete it, or train elsewhere."
        )
    for key, tensor in load_file(path).items():
        name, _, slot = key.partition("/")
        if slot:
            optimizer.state[parameters[name]][slot] = tensor.to(parameters[name].device).clone()
        else:
            parameters[name].data.copy_(tensor)
    return int(stored["step"])
