"""A margin loss that asks for more room between classes that are further apart."""

from torch import Tensor
from torch.nn import functional as F


def margin_loss(scores: Tensor, labels: Tensor, margins: Tensor) -> Tensor:
    """The mean over rows of `(1/C) Σ_i max(0, margins[y, i] - s_y + s_i)`.

    `scores` is `[rows, C]`, `labels` is `[rows]`, and `margins` is `[C, C]` with a zero diagonal.
    """
    return F.relu(margins[labels] - scores.gather(1, labels[:, None]) + scores).mean()
