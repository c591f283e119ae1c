"""Roughly how long a stage will take, from a few of its steps timed on this machine."""

import time
from collections.abc import Sequence

import torch

from sentilab.datamodules.batching import shuffled
from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example
from sentilab.hardware import on_this_machine
from sentilab.lightning_modules.method import Method
from sentilab.settings import Config

_TIMED_STEPS = 3  # the fastest counts: the first ones also set up memory
_EVALUATION_COST = 0.45  # of a training row's


def estimate_seconds(method: Method, corpus: Corpus, config: Config, test_too: bool) -> float:
    """This trains `method` a little, so pass one that can be thrown away."""
    trainer = on_this_machine(config["trainer"])
    on_cpu = trainer["accelerator"] == "cpu"
    device = torch.device("cpu" if on_cpu else "cuda")
    mixed = trainer["precision"] == "bf16-mixed"
    method.use_precision(trainer["precision"])
    optimizer = method.to(device).train().optimizer()

    def step(examples: Sequence[Example]) -> float:
        start = time.perf_counter()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            loss = method.loss(method.collate(examples).to(device))
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        loss.item()  # waits for a GPU
        return time.perf_counter() - start

    batches = shuffled(corpus.train, config["data"]["batch_size"], method.batches_by_domain, "")
    usual = sum(map(_letters, batches)) / len(batches)
    typical = sorted(batches, key=lambda batch: abs(_letters(batch) - usual))[:_TIMED_STEPS]
    seconds_a_row = min(map(step, typical)) * len(batches) / len(corpus.train)

    rows = trainer["max_epochs"] * (len(corpus.train) + _EVALUATION_COST * len(corpus.validation))
    if test_too:  # in full precision, which is slower than mixed
        rows += len(corpus.test) * (1 if mixed else _EVALUATION_COST)
    return rows * seconds_a_row / (1 if on_cpu else trainer["devices"])


def in_words(seconds: float) -> str:
    if seconds < 45:
        return "under a minute"
    if seconds < 90:
        return "about a minute"
    return (
        f"about {seconds / 60:.0f} minutes"
        if seconds < 7200
        else f"about {seconds / 3600:.0f} hours"
    )


def _letters(examples: Sequence[Example]) -> int:
    return sum(len(example.text) for example in examples)
