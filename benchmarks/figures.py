"""A row of the table, and the arithmetic that it is measured against."""

import math
import time
from statistics import median
from typing import NamedTuple

import torch
from torch.utils.flop_counter import FlopCounterMode
from torch.utils.module_tracker import ModuleTracker

from sentilab.networks.linear import Linear
from sentilab.settings import Config

_SECONDS_MEASURED = 2


class Timing(NamedTuple):
    rate: float  # rows a second
    peak_gb: float


def table_row(
    name: str, rows: int, ours: Timing, flop_a_row: float, peak: float, peers: list[Timing]
) -> Config:
    """`peers` are at their defaults and tuned. Tuning includes leaving the defaults alone."""
    rates = [peers[0].rate, max(peer.rate for peer in peers)] if peers else []
    default, tuned = [f"{_short(r)} ({ours.rate / r:.1f}x)" for r in rates] or ["", ""]
    return {
        "row": name,
        "rows": f"{rows:,}",
        "ours": _short(ours.rate),
        "peer": default,
        "peer, tuned": tuned if len(peers) > 1 else "",
        "peak GB": ", ".join(f"{each.peak_gb:.1f}" for each in (ours, *peers[:1])),
        "matmul": f"{flop_a_row * ours.rate / peak:.0%}" if flop_a_row else "",
    }


def _short(rate: float) -> str:
    return f"{rate:,.0f}" if rate >= 100 else f"{rate:.3g}"


class _TotalOnly(ModuleTracker):
    """Without hooks on the modules, which fail where a step samples under `no_grad`."""

    def __enter__(self) -> None: ...

    def __exit__(self, *args) -> None: ...


def flop_counter() -> FlopCounterMode:
    """It also knows oneDNN's linear layer and LSTM."""

    def linear(states, weight, *args, **options) -> int:
        return 2 * math.prod(states[:-1]) * math.prod(weight)

    def lstm(states, to_input, to_hidden, *args, **options) -> int:
        return linear(states, to_input) + linear(states, to_hidden)

    aten = torch.ops.aten
    formulas = {
        torch.ops.mkldnn._linear_pointwise: linear,
        aten.mkldnn_rnn_layer: lstm,
        aten.mkldnn_rnn_layer_backward: lambda *args, **options: 2 * lstm(*args),
    }
    counter = FlopCounterMode(display=False, custom_mapping=formulas)
    counter.mod_tracker = _TotalOnly()
    return counter


@torch.inference_mode()
def matmul_rate(device: str, bfloat16: bool) -> float:
    """FLOP a second: the median of large products, through the faster of the CPU's libraries."""
    size = 1024 if device == "cpu" else 8192
    options = {"device": device, "dtype": torch.bfloat16 if bfloat16 else torch.float32}
    layer, states = Linear(size, size, **options), torch.randn(2 * size, size, **options)
    seconds = {layer: [], lambda states: states @ layer.weight: []}
    end = time.perf_counter() + _SECONDS_MEASURED
    while time.perf_counter() < end:
        for product, each in seconds.items():
            start = time.perf_counter()
            product(states)[0, 0].item()  # waits for a GPU
            each.append(time.perf_counter() - start)
    return 4 * size**3 / min(map(median, seconds.values()))
