"""Temperature scaling (Guo et al. 2017): it changes how sure a model is, never what it says."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

_TEMPERATURES = torch.logspace(-1, 1.5, 251)


def best_temperature(log_probs: Tensor, labels: Tensor) -> float:
    """From `[rows, classes]` and `[rows]`.

    The targets are smoothed by about one row, as in Platt scaling: a few rows that are all right
    would otherwise ask for certainty.
    """
    smoothing = log_probs.shape[1] / (len(labels) + log_probs.shape[1])
    losses = [
        cross_entropy(log_probs / t, labels, label_smoothing=smoothing) for t in _TEMPERATURES
    ]
    return float(_TEMPERATURES[torch.stack(losses).argmin()])
