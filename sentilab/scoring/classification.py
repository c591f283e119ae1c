"""A classifier's scores."""

import math
from statistics import NormalDist

from torch import Tensor
from torch.nn.functional import nll_loss, one_hot
lazy from torchmetrics.functional.classification import (
    multiclass_accuracy,
    multiclass_confusion_matrix,
    multiclass_f1_score,
)

_Z95 = NormalDist().inv_cdf(0.975)


def classification_metrics(log_probs: Tensor, labels: Tensor) -> dict[str, float]:
    """From `[rows, classes]` and `[rows]`. Macro-F1 leaves out classes that never occur."""
    macro_f1 = multiclass_f1_score(log_probs.argmax(1), labels, log_probs.shape[1], average="macro")
    others = {"macro_f1": float(macro_f1), "loss": float(nll_loss(log_probs, labels))}
    return accuracy_metrics(log_probs, labels) | others


def accuracy_metrics(log_probs: Tensor, labels: Tensor) -> dict[str, float]:
    share = multiclass_accuracy(log_probs.argmax(1), labels, log_probs.shape[1], average="micro")
    low, high = wilson_interval(float(share), len(labels))
    return {
        "accuracy": float(share),
        "accuracy_low": low,
        "accuracy_high": high,
        "rows": len(labels),
    }


def majority_metrics(labels: Tensor, classes: int) -> dict[str, float]:
    """The scores of always answering with the commonest of `labels`."""
    always = one_hot(labels.bincount().argmax(), classes).expand(len(labels), -1)
    scores = classification_metrics(always.float(), labels)
    return {f"majority_{name}": scores[name] for name in ("accuracy", "macro_f1")}


def confusion(log_probs: Tensor, labels: Tensor) -> list[list[int]]:
    """How many rows of each label got each prediction."""
    return multiclass_confusion_matrix(log_probs.argmax(1), labels, log_probs.shape[1]).tolist()


def wilson_interval(share: float, count: int) -> tuple[float, float]:
    """The 95% interval for a share of `count` independent rows."""
    weight = _Z95**2 / count
    centre = (share + weight / 2) / (1 + weight)
    radius = math.sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - radius), min(1.0, centre + radius)
