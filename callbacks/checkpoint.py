"""Save the checkpoint that a run resumes from."""

import time
from typing import Any

from pydantic import NonNegativeFloat
from pytorch_lightning import Callback, LightningModule, Trainer

from sentilab.files import atomic
from sentilab.runs import Run

# Ranks must agree on when to save, which is not worth a message at every step.
_STEPS_BETWEEN_AGREEMENTS = 20


class ResumeCheckpoint(Callback):
    """Saves after every epoch, and within one every so many `minutes`."""

    def __init__(self, *, minutes: NonNegativeFloat) -> None:
        self.seconds = minutes * 60
        self._saved_at = time.monotonic()

    def on_train_batch_end(
        self, trainer: Trainer, module: LightningModule, outputs: Any, batch: Any, index: int
    ) -> None:
        done = index + 1
        # Resumed from one of these steps, Lightning would skip a validation or lose gradients.
        validates = done % (trainer.val_check_batch or 1) == 0 or trainer.is_last_batch
        if validates or done % trainer.accumulate_grad_batches:
            return
        if trainer.world_size > 1 and trainer.global_step % _STEPS_BETWEEN_AGREEMENTS:
            return
        if trainer.strategy.broadcast(time.monotonic() - self._saved_at >= self.seconds):
            self._save(trainer)

    def on_train_epoch_end(self, trainer: Trainer, module: LightningModule) -> None:
        self._save(trainer)

    def _save(self, trainer: Trainer) -> None:
        target = Run(trainer.default_root_dir).last_checkpoint
        if trainer.is_global_zero:
            with atomic(target) as draft:
                trainer.save_checkpoint(draft)
        else:
            trainer.save_checkpoint(target)  # every rank takes part; only the first writes
        self._saved_at = time.monotonic()
