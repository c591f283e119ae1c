"""What the benchmarks share. Every contestant runs in a process of its own."""

import logging
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import torch
from pytorch_lightning import Callback

from sentilab.composing import compose_config
from sentilab.messages import show_messages
from sentilab.training import train

QUIET = ("logger=none", "trainer.enable_progress_bar=false")


class Stopwatch(Callback):
    started = seconds = 0.0

    def on_train_start(self, *args: Any) -> None:
        Stopwatch.started = time.perf_counter()

    def on_validation_start(self, trainer: Any, module: Any) -> None:
        torch.ones(1, device=module.device).item()  # waits for a GPU
        Stopwatch.seconds = time.perf_counter() - Stopwatch.started


def training_seconds(*overrides: str, folder: str | None = None) -> float:
    """Of the steps of a one-epoch run."""
    stopwatch = "+callbacks.stopwatch._target_=benchmarks.harness.Stopwatch"
    show_messages(logging.WARNING)
    with tempfile.TemporaryDirectory() as scratch:
        train(compose_config([*overrides, stopwatch]), folder or scratch)
    return Stopwatch.seconds


def apart(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The function's result, and its process's peak memory in GB."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_with_peak, (function, arguments))


def _with_peak(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, float]:
    return function(*arguments), _peak_bytes(os.getpid()) / 1e9


class Finished(NamedTuple):
    seconds: float
    peak_gb: float
    output: str


def python(*arguments: object) -> Finished:
    """A whole command, start-up included."""
    start = time.perf_counter()
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        peak = 0
        with ThreadPoolExecutor(1) as reader:
            output = reader.submit(process.communicate)
            while not wait([output], timeout=0.05).done:
                peak = max(peak, _peak_bytes(process.pid))
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Finished(time.perf_counter() - start, round(peak / 1e9, 2), output.result()[0])


def _peak_bytes(pid: int) -> int:
    """From Linux's /proc, since a child's `ru_maxrss` starts at its parent's."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0
