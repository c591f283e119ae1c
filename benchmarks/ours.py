"""Our side of each contest."""

import logging
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from pytorch_lightning import Callback

import sentilab
from benchmarks.figures import flop_counter
from sentilab import stage
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.messages import show_messages
from sentilab.panel import Panel
from sentilab.runs import Run
from sentilab.text.polarity import OPPOSITE
from sentilab.training import train, train_judges

_QUIET = ("logger=none", "trainer.enable_progress_bar=false", "data.max_eval=2")


class Ours:
    def __init__(self, run: Run) -> None:
        self.model, self.rewrites = sentilab.load(run.folder), run.rewrites

    def __call__(self, rows: Sequence[Any], tuned: bool) -> None:
        texts = [row.text for row in rows]
        if self.rewrites:
            self.model.rewrite(texts, [OPPOSITE[row.label] for row in rows])
        else:
            self.model.predict(texts, aspect=[r.aspect for r in rows] if rows[0].aspect else None)


class Stopwatch(Callback):
    """Of the steps of the last stage that trains, which validates once, at its end."""

    rows, seconds, flop = 0, 0.0, 0

    def __init__(self, counts: bool) -> None:
        self.counts, self.counting = counts, ExitStack()

    def on_train_start(self, *args: Any) -> None:
        self.rows, self.counter, self.started = 0, flop_counter(), time.perf_counter()
        if self.counts:
            self.counting.enter_context(self.counter)

    def on_train_batch_end(self, trainer: Any, module: Any, loss: Any, batch: Any, _: int) -> None:
        self.rows += len(batch)

    def on_validation_start(self, trainer: Any, module: Any) -> None:
        if trainer.state.fn == "fit":
            torch.ones(1, device=module.device).item()  # waits for a GPU
            self.seconds = time.perf_counter() - self.started
            self.flop = self.counter.get_total_flops()
            self.counting.close()


def training(settings: Sequence[str], folder: Path, counts: bool = False) -> tuple[int, float]:
    """The rows, and their seconds. Or their FLOP, whose counting would spoil the time."""
    show_messages(logging.WARNING)
    watch, usual = Stopwatch(counts), stage.build_callbacks
    with (
        # Stages take no callbacks from the config.
        patch.object(stage, "build_callbacks", lambda config: [watch, *usual(config)]),
        patch("sentilab.preparing.Panel", return_value=None),  # nobody reads these scores
    ):
        train(compose_config([*settings, *_QUIET]), folder)
    return watch.rows, watch.flop if counts else watch.seconds


def cache_judges(run: Run) -> None:
    train_judges(Panel(run.config, build_corpus(run.config["data"])))
