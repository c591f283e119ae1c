"""Dropout with fewer random numbers, which are most of its cost on a CPU."""

import torch
from torch import Tensor, nn

_LEVELS = 2**16


def dropout(states: Tensor, rate: float) -> Tensor:
    if states.device.type != "cpu" or rate == 0:
        return nn.functional.dropout(states, rate)
    # Each 64-bit draw decides four elements.
    draws = torch.empty(states.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
    levels = draws.view(torch.int16)[: states.numel()].view(states.shape)
    keep = levels >= round(rate * _LEVELS) - _LEVELS // 2
    return states * keep / (1 - rate)


class Dropout(nn.Dropout):
    def forward(self, states: Tensor) -> Tensor:
        return dropout(states, self.p) if self.training else states


def replace_dropout(network: nn.Module) -> None:
    for name, module in list(network.named_modules()):
        if isinstance(module, nn.Dropout):
            network.set_submodule(name, Dropout(module.p).train(module.training))
