"""Score whole label words, which may have several tokens each, and classes by their words."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from sentilab.networks.packing import Ids


class LabelWords(nn.Module):
    ids: Tensor  # [words, length]
    real: Tensor  # [words, length], False after a short word's end

    def __init__(self, words: Sequence[Ids]) -> None:
        super().__init__()
        lengths = torch.tensor([len(word) for word in words])
        self.length = int(lengths.max())
        self.equally_long = bool((lengths == self.length).all())
        ids = pad_sequence([torch.tensor(word) for word in words], batch_first=True)
        self.register_buffer("ids", ids, persistent=False)
        self.register_buffer("real", torch.arange(self.length) < lengths[:, None], persistent=False)

    def forward(self, states: Tensor, head: nn.Linear) -> Tensor:
        """Each word's log-probability, up to a constant for each row: `[rows, words]`.

        `states` is `[rows, 1, length, width]` where all words are read from the same states, and
        `[rows, words, length, width]` otherwise.
        """
        # Scores are compared with each other, so they are worth full precision.
        with torch.autocast(states.device.type, enabled=False):
            states = states.float()
            vectors = nn.functional.embedding(self.ids, head.weight)
            logits = torch.einsum("rwle,wle->rwl", states, vectors)
            if head.bias is not None:
                logits = logits + head.bias[self.ids]
            # Equally long words over the same states share one normaliser, which cancels: the
            # rest of the vocabulary is then never computed.
            if states.shape[1] > 1 or not self.equally_long:
                logits = logits - head(states).logsumexp(-1)
            return (logits * self.real).sum(-1)


def class_scores(word_scores: Tensor, sizes: Sequence[int]) -> Tensor:
    """The log of the mean probability of each class's words: `[rows, words]` to `[rows, classes]`.

    The words come class by class, `sizes` of each. Both are up to one constant for each row.
    """
    parts = word_scores.split(list(sizes), dim=1)
    return torch.stack([part.logsumexp(1) - math.log(part.shape[1]) for part in parts], dim=1)
