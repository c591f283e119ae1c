"""A small language model of each label's sentences."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

_COMMON = 800  # words, which get the full width in the softmax


class LabelledLanguageModel(nn.Module):
    def __init__(self, words: int, embedding: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.words = nn.Embedding(words, embedding)
        self.labels = nn.Embedding(2, embedding)
        for table in (self.words, self.labels):
            nn.init.normal_(table.weight, std=0.2)
        self.lstm = nn.LSTM(embedding, hidden, batch_first=True)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.AdaptiveLogSoftmaxWithLoss(
            hidden, words, [min(_COMMON, words // 2)], head_bias=True
        )

    def forward(self, rows: Sequence[Sequence[int]], positive: Tensor) -> Tensor:
        """Each row's log-probability. Its first id is given, and its last is the end."""
        ids = pad_sequence([*map(torch.tensor, rows)], True, -1).to(positive.device)
        real = ids[:, 1:] >= 0
        given = self.words(ids[:, :-1].clamp(min=0)) + self.labels(positive.long())[:, None]
        states = self.dropout(self.lstm(self.dropout(given))[0][real])
        with torch.autocast(states.device.type, enabled=False):
            each = self.output(states.float(), ids[:, 1:][real]).output
        if self.training:  # DDP waits for every weight, and a batch may have no rare word
            each = each + 0 * sum(weight.sum() for weight in self.output.tail.parameters())
        return each.new_zeros(len(rows)).index_add(0, real.nonzero()[:, 0], each)
