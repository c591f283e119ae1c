"""Padded sentences, and the LSTMs that read them."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, Self

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from sentilab.networks.packing import Ids
from sentilab.networks.sending import sent
from sentilab.text.vocabulary import END

EvenInt = Annotated[int, Field(gt=0, multiple_of=2)]


class Padded(NamedTuple):
    ids: Tensor  # `[rows, longest + 1]`, filled up with `END`
    real: Tensor  # true at a row's words and at its first `END`
    lengths: list[int]  # with that `END`

    @classmethod
    def of(cls, rows: Sequence[Ids], device: torch.device) -> Self:
        lengths = [len(row) + 1 for row in rows]
        longest = max(lengths)
        ids = torch.tensor([row + (END,) * (longest - len(row)) for row in rows])
        real = torch.arange(longest) < torch.tensor(lengths)[:, None]
        return cls(sent(ids, device), sent(real, device), lengths)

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
        packed = pack_padded_sequence(embedded, lengths, batch_first=True, enforce_sorted=False)
        states, (hidden, cell) = self.lstm(packed)
        padded = pad_packed_sequence(states, batch_first=True)[0]
        return padded, torch.cat([*hidden], -1), torch.cat([*cell], -1)
