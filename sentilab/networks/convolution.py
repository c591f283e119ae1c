"""SMRFGAN's discriminator: a CNN that tells real transfers from generated ones."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sentilab.networks.dropout import Dropout
from sentilab.networks.linear import Linear
from sentilab.networks.recurrent import Padded


class TransferCnn(nn.Module):
    """It is told the target, and which words are the source's. Else any fluent text would do."""

    def __init__(
        self, words: int, embedding: int, widths: Sequence[int], filters: int, dropout: float
    ) -> None:
        super().__init__()
        self.words, self.copied = nn.Embedding(words, embedding), nn.Embedding(2, embedding)
        self.widths = widths
        self.filters = nn.ModuleList(Linear(width * embedding, filters) for width in widths)
        self.output = nn.Sequential(Dropout(dropout), Linear(len(widths) * filters, 2))

    def forward(self, text: Padded, sources: Tensor, positive: Tensor) -> Tensor:
        """`[rows]` logits of being real. `sources` are padded ids, one row for each of `text`."""
        copied = (text.ids[..., None] == sources[:, None]).any(-1)
        embedded = self.words(text.ids) + self.copied(copied.long())
        widest, width = max(self.widths), embedded.shape[-1]
        filled = F.pad(embedded * text.real[..., None], (0, 0, 0, widest - 1))
        row, start = text.places // text.ids.shape[1], text.places % text.ids.shape[1]  # no padding
        places = start[:, None] + torch.arange(widest, device=start.device)
        windows = filled[row[:, None], places].flatten(1)
        pairs = zip(self.filters, self.widths, strict=True)
        found = torch.cat([each(windows[:, : size * width]) for each, size in pairs], -1)
        pooled = found.new_zeros(len(sources), found.shape[1])  # so the maximum is a ReLU too
        pooled = pooled.scatter_reduce(0, row[:, None].expand_as(found), found, "amax")
        return self.output(pooled).float().gather(1, positive.long()[:, None])[:, 0]
