"""Greedy decoding for many rows at once. A row leaves the batch when it ends."""

from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from sentilab.networks.packing import Ids
from sentilab.text.vocabulary import END, PLACEHOLDERS

MORE_THAN_SOURCE = 5  # tokens


class Stepper(Protocol):
    def step(self, tokens: Tensor) -> Tensor:
        """From each open row's last token to `[rows, vocabulary]` logits of its next."""

    def keep(self, rows: Tensor) -> None:
        """Go on with these of the open rows, in this order. One may be named several times."""


def limits_of(sources: Sequence[Ids], device: torch.device) -> Tensor:
    """The most words that each source's output may have."""
    return torch.tensor([len(ids) + MORE_THAN_SOURCE for ids in sources], device=device)


def greedy(decoder: Stepper, sources: Sequence[Ids], device: torch.device) -> list[Ids]:
    """No output is empty, or has more of a placeholder than its source can fill."""
    limits = limits_of(sources, device)
    kinds = torch.tensor(PLACEHOLDERS, device=device)
    spare = torch.tensor([[ids.count(k) for k in PLACEHOLDERS] for ids in sources], device=device)
    written = torch.full((len(sources), int(limits.max()) + 1), END, device=device)
    rows, tokens = torch.arange(len(sources), device=device), written[:, 0].clone()
    for at in range(written.shape[1] - 1):
        logits = decoder.step(tokens)
        logits[:, kinds] = logits[:, kinds].masked_fill(spare[rows] == 0, -torch.inf)
        if at == 0:
            logits[:, END] = -torch.inf
        written[rows, at] = tokens = logits.argmax(-1)
        spare[rows] -= (tokens[:, None] == kinds).long()
        going = ((tokens != END) & (limits[rows] > at + 1)).nonzero()[:, 0]
        if len(going) < len(rows):
            rows, tokens = rows[going], tokens[going]
            decoder.keep(going)
        if not len(rows):
            break
    return [tuple(row[: row.index(END)]) for row in written.tolist()]
