"""Run a contestant in a process of its own, and take its peak memory."""

import multiprocessing
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

# Imported once, by the process that the contestants are forked from.
_PRELOADED = ["benchmarks.ours", "benchmarks.timing", "transformers.pipelines"]


def apart(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The function's result, and its process's peak memory in GB."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_PRELOADED)
    with ProcessPoolExecutor(1, context) as pool:
        return pool.submit(_with_peak, function, arguments).result()


def _with_peak(function: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, float]:
    return function(*arguments), _peak_bytes(os.getpid()) / 1e9


class Finished(NamedTuple):
    seconds: float
    peak_gb: float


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
    return Finished(time.perf_counter() - start, round(peak / 1e9, 2))


def _peak_bytes(pid: int) -> int:
    """From Linux's /proc, since a child's `ru_maxrss` starts at its parent's."""
    with suppress(OSError):
        if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0
