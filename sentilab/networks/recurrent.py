"""Padded sentences, and the LSTMs that read them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from sentilab.networks.packing import Ids
from sentilab.networks.sending import sent
from sentilab.text.vocabulary import END


class Padded(NamedTuple):
    ids: Tensor  # `[rows, longest + 1]`, filled up with `END`
    real: Tensor  # true at a row's words and at its first `END`
    lengths: list[int]  # with that `END`
    places: Tensor  # of the real tokens, in the flattened rows

    @classmethod
    def of(cls, rows: Sequence[Ids], device: torch.device) -> Self:
        lengths = [len(row) + 1 for row in rows]
        longest = max(lengths)
        ids = torch.tensor([row + (END,) * (longest - len(row)) for row in rows])
        real = torch.arange(longest) < torch.tensor(lengths)[:, None]
        places = real.flatten().nonzero()[:, 0]
        return cls(sent(ids, device), sent(real, device), lengths, sent(places, device))

    def at_real(self, values: Tensor) -> Tensor:
        """`values[self.real]`, without waiting for a GPU to count them."""
        return values.flatten(0, 1).index_select(0, self.places)

    @property
    def words(self) -> Tensor:
        return self.ids != END


class Lstm(nn.LSTM):
    """Always in float32: rounding builds up from step to step."""

    def forward(self, inputs: Any, state: Any = None) -> Any:
        with torch.autocast(inputs.data.device.type, enabled=False):
            return super().forward(inputs.float(), state and tuple(s.float() for s in state))


class BothWays(nn.Module):
    def __init__(self, embedding: int, width: int) -> None:
        super().__init__()
        self.lstm = Lstm(embedding, width // 2, bidirectional=True)

    def forward(self, embedded: Tensor, lengths: list[int]) -> tuple[Tensor, Tensor, Tensor]:
        """`[rows, length, width]` states, and each row's last hidden state and cell."""
        # Sorted here: torch's own sorting would wait for a GPU, on the way in and on the way out.
        longest_first, order = torch.tensor(lengths).sort(descending=True)
        there, back = (sent(rows, embedded.device) for rows in (order, order.argsort()))
        packed = pack_padded_sequence(embedded.index_select(0, there), longest_first, True)
        states, (hidden, cell) = self.lstm(packed)
        padded = pad_packed_sequence(states, batch_first=True)[0]
        hidden, cell = (torch.cat([*last], -1).index_select(0, back) for last in (hidden, cell))
        return padded.index_select(0, back), hidden, cell
