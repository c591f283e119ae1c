import pytest
import torch

from benchmarks.contests import GROUPS
from benchmarks.figures import Timing, flop_counter, table_row
from sentilab.checking import check_settings
from sentilab.composing import compose_config
from sentilab.lightning_modules.method import Method
from sentilab.networks.linear import Linear
from tests.conftest import models


def test_every_model_has_a_contest_with_valid_settings():
    contests = {name: each for group in GROUPS.values() for name, each in group.items()}
    assert sorted(contests) == models(Method)
    for name, contest in contests.items():
        check_settings(compose_config([f"model={name}", *contest.settings]))


@pytest.mark.parametrize("frozen", [False, True])
def test_a_layers_flop_are_counted_whichever_library_multiplies(frozen):
    layer = Linear(256, 500).requires_grad_(not frozen)
    with flop_counter() as counter, torch.inference_mode(frozen):
        layer(torch.randn(2, 32, 256))
    assert counter.get_total_flops() == 2 * 64 * 256 * 500


def test_a_peer_that_tuning_slows_keeps_its_default_rate():
    row = table_row("m/long", 10, Timing(8, 1), 5, 80, [Timing(4, 2), Timing(2, 3)])
    assert row["peer"] == row["peer, tuned"] == "4 (2.0x)"
    assert (row["peak GB"], row["matmul"]) == ("1.0, 2.0", "50%")
