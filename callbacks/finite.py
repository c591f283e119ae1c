"""Stop a run that has diverged, before it replaces anything good."""

from collections.abc import Iterable
from typing import Any

import torch
from pytorch_lightning import Callback, Trainer
from torch import Tensor

from sentilab.errors import UserError


class StopOnNaN(Callback):
    def on_train_batch_end(self, trainer: Trainer, module: Any, outputs: Any, *args: Any) -> None:
        # Looking makes a GPU wait. A NaN stays one, so looking now and then is enough.
        if trainer.global_step % trainer.log_every_n_steps == 0:  # type: ignore[attr-defined]
            _check([outputs["loss"]], trainer)

    def on_validation_start(self, trainer: Trainer, module: Any) -> None:
        _check(module.trained_weights().values(), trainer)

    def on_validation_end(self, trainer: Trainer, module: Any) -> None:
        _check([torch.tensor(list(module.metrics.values()))], trainer)

    def on_save_checkpoint(self, trainer: Trainer, module: Any, checkpoint: Any) -> None:
        _check(module.trained_weights().values(), trainer)


def _check(tensors: Iterable[Tensor], trainer: Trainer) -> None:
    if not all(tensor.isfinite().all() for tensor in tensors):
        raise UserError(
            f"Training diverged (NaN or infinity) by step {trainer.global_step}; any earlier "
            "checkpoint is kept. Train again with a lower model.lr, or trainer.precision=32-true."
        )
