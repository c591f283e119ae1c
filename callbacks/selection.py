"""Keep the weights that score best on validation data."""

import json
from typing import Any

from pytorch_lightning import Callback, Trainer
from safetensors import safe_open
from safetensors.torch import save_file

from sentilab.errors import UserError
from sentilab.files import atomic
from sentilab.runs import Run


class KeepBest(Callback):
    """Ties go to the lower loss. The score is stored with the weights, so a resume knows it."""

    def __init__(self, *, metric: str) -> None:
        self.metric = metric
        self.sign = -1 if metric.endswith("loss") else 1

    def on_validation_end(self, trainer: Trainer, module: Any) -> None:
        if trainer.sanity_checking or not trainer.is_global_zero:
            return
        if self.metric not in module.metrics:
            raise UserError(f"callbacks.selection.metric must be one of {list(module.metrics)}.")
        run = Run(trainer.default_root_dir)
        best = best_metrics(run)
        if best is None or self._merit(module.metrics) > self._merit(best):
            metrics = module.metrics | {"val/step": trainer.global_step}
            with atomic(run.best_weights) as draft:
                save_file(module.trained_weights(), draft, {"metrics": json.dumps(metrics)})

    def _merit(self, metrics: dict[str, float]) -> tuple[float, float]:
        return self.sign * metrics[self.metric], -metrics.get("val/loss", 0)


def best_metrics(run: Run) -> dict[str, float] | None:
    if not run.best_weights.exists():
        return None
    with safe_open(run.best_weights, "pt") as file:
        return json.loads(file.metadata()["metrics"])
