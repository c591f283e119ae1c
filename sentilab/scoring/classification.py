"""A classifier's scores."""

import math
from statistics import NormalDist

from torch import Tensor
from torch.nn.functional import nll_loss
from torchmetrics.functional.classification import multiclass_accuracy, multiclass_f1_score

_Z95 = NormalDist().inv_cdf(0.975)


def classification_metrics(log_probs: Tensor, labels: Tensor) -> dict[str, float]:
    """From `[rows, classes]` and `[rows]`. Macro-F1 leaves out classes that never occur."""
    classes = log_probs.shape[1]
    predicted = log_probs.argmax(1)
    accuracy = float(multiclass_accuracy(predicted, labels, classes, average="micro"))
    low, high = wilson_interval(accuracy, len(labels))
    return {
        "accuracy": accuracy,
        "accuracy_low": low,
        "accuracy_high": high,
        "macro_f1": float(multiclass_f1_score(predicted, labels, classes, average="macro")),
        "loss": float(nll_loss(log_probs, labels)),
    }


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """The 95% interval for a share of `count` independent rows."""
    weight = _Z95**2 / count
    centre = (share + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - radius), min(1.0, centre + radius)
