"""Time one contestant, ours or a peer, in this process. Loading is left out."""

import time
from collections.abc import Sequence
from pkgutil import resolve_name

from more_itertools import chunked

from benchmarks.figures import flop_counter
from sentilab.datamodules.examples import Example
from sentilab.runs import Run

OURS = "benchmarks.ours.Ours"


def prediction_rate(
    name: str, run: Run, first: Example, rows: Sequence[Example], at_once: int, tuned: bool = False
) -> float:
    predict = resolve_name(name)(run)
    predict([first], tuned)  # warms up
    start = time.perf_counter()
    for some in chunked(rows, at_once):
        predict(some, tuned)
    return len(rows) / (time.perf_counter() - start)


def prediction_flop(run: Run, first: Example, rows: Sequence[Example], at_once: int) -> float:
    """Ours, for each row."""
    predict = resolve_name(OURS)(run)
    predict([first], False)
    with flop_counter() as counter:
        for some in chunked(rows, at_once):
            predict(some, False)
    return counter.get_total_flops() / len(rows)


def training_rate(name: str, run: Run, tuned: bool) -> float | None:
    return resolve_name(name)(run).training_rate(tuned)
