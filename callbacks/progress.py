"""A progress bar whose time left is for the whole stage, not for one epoch."""

import sys
from typing import Any

from pytorch_lightning import LightningModule, Trainer
from pytorch_lightning.callbacks import ProgressBar
from tqdm import tqdm

_SECONDS_BETWEEN_LOGGED_UPDATES = 30


class Progress(ProgressBar):
    def __init__(self) -> None:
        super().__init__()
        self._enabled = True
        self._bar = tqdm(disable=True)

    def disable(self) -> None:
        self._enabled = False

    def enable(self) -> None:
        self._enabled = True

    def _start(self, name: str, total: float, done: int = 0) -> None:
        interval = 0.2 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOGGED_UPDATES
        self._bar = tqdm(
            desc=name,
            total=total,
            initial=done,
            unit="step",
            disable=not self._enabled,
            mininterval=interval,
            maxinterval=_SECONDS_BETWEEN_LOGGED_UPDATES,
            smoothing=0,  # the mean rate, validation included
        )

    def on_train_start(self, trainer: Trainer, module: LightningModule) -> None:
        self._start("training", trainer.estimated_stepping_batches, trainer.global_step)

    def on_train_batch_end(self, trainer: Trainer, *args: Any) -> None:
        # Reading the loss makes a GPU wait.
        if trainer.global_step % trainer.log_every_n_steps == 0:  # type: ignore[attr-defined]
            shown = {"epoch": trainer.current_epoch + 1} | {
                name: f"{float(trainer.callback_metrics[name]):.3f}"
                for name in ("train/loss", "val/accuracy", "val/score")
                if name in trainer.callback_metrics
            }
            self._bar.set_postfix(shown, refresh=False)
        self._bar.update(trainer.global_step - self._bar.n)

    def on_test_start(self, trainer: Trainer, module: LightningModule) -> None:
        self._start("testing", trainer.num_test_batches[0])

    def on_test_batch_end(self, *args: Any, **kwargs: Any) -> None:
        self._bar.update()

    def teardown(self, *args: Any, **kwargs: Any) -> None:
        self._bar.close()

    def on_exception(self, *args: Any) -> None:
        self._bar.close()
