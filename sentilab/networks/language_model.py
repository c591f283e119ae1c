"""A small language model of each label's sentences."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sentilab.networks.linear import linear

_COMMON = 800  # words, which get the full width in the softmax
_MANY_ROWS = 128  # with fewer, going word by word costs more than sharing saves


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
        ids = _padded(rows, positive.device)
        real = ids[:, 1:] >= 0
        given = self.words(ids[:, :-1].clamp(min=0)) + self.labels(positive.long())[:, None]
        states = self.dropout(self.lstm(self.dropout(given))[0][real])
        each = self._log_probs(states, ids[:, 1:][real])
        if self.training:  # DDP waits for every weight, and a batch may have no rare word
            each = each + 0 * sum(weight.sum() for weight in self.output.tail.parameters())
        return each.new_zeros(len(rows)).index_add(0, real.nonzero()[:, 0], each)

    @torch.no_grad()
    def under_both(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """`[rows, labels]`. Among many rows, a beginning that several share is read once."""
        device = self.words.weight.device
        if len(rows) < _MANY_ROWS:
            positive = torch.arange(2 * len(rows), device=device) >= len(rows)
            return self([*rows, *rows], positive).view(2, -1).T
        ids = _padded(rows, device)
        sums = self.words.weight.new_zeros(2, len(rows))
        hidden = cell = sums.new_zeros(2, 1, self.lstm.hidden_size)  # by label and beginning
        unfinished, begun = torch.arange(len(rows), device=device), ids.new_zeros(len(rows))
        for word, following in pairwise(ids.T):
            goes_on = following[unfinished] >= 0
            unfinished = unfinished[goes_on]
            before, words, begun = self._distinct(begun[goes_on], word[unfinished])
            hidden, cell = self._step(words, hidden[:, before], cell[:, before])
            before, words, place = self._distinct(begun, following[unfinished])
            each = self._log_probs(hidden[:, before].flatten(0, 1), words.repeat(2))
            sums.index_add_(1, unfinished, each.view(2, -1)[:, place])
        return sums.T

    def _step(self, words: Tensor, hidden: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
        """One word on. `torch.lstm_cell` would lay out the weights afresh for each."""
        to_word, to_hidden, word_bias, hidden_bias = self.lstm.parameters()
        distinct, places = words.unique(return_inverse=True)
        given = self.words(distinct) + self.labels.weight[:, None]
        gates = linear(hidden, to_hidden, hidden_bias, keeps_layout=True)
        gates += linear(given, to_word, word_bias, keeps_layout=True).index_select(1, places)
        admit, retain, new, show = gates.chunk(4, -1)
        cell = retain.sigmoid() * cell + admit.sigmoid() * new.tanh()
        return show.sigmoid() * cell.tanh(), cell

    def _distinct(self, beginnings: Tensor, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Both halves of each distinct pair, and where among them each given pair is."""
        size = self.words.num_embeddings
        pairs, places = (beginnings * size + words).unique(return_inverse=True)
        return pairs // size, pairs % size, places

    def _log_probs(self, states: Tensor, words: Tensor) -> Tensor:
        with torch.autocast(states.device.type, enabled=False):
            return self.output(states.float(), words).output


def _padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return pad_sequence([*map(torch.tensor, rows)], True, -1).to(device)
