"""Log how fast training goes."""

import time
from typing import Any

import torch
from pytorch_lightning import Callback, LightningModule, Trainer


class Throughput(Callback):
    """Rows a second since the stage began, validation included, over all its resumes."""

    def __init__(self) -> None:
        self.rows = 0
        self._earlier_seconds = 0.0
        self._started = time.monotonic()

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + time.monotonic() - self._started

    def on_train_batch_end(
        self, trainer: Trainer, module: LightningModule, outputs: Any, batch: Any, index: int
    ) -> None:
        self.rows += len(batch) * trainer.world_size
        rate = torch.tensor(self.rows / self.seconds)  # Lightning would send a float to the GPU
        module.log("train/rows_per_second", rate, batch_size=len(batch))

    def state_dict(self) -> dict[str, Any]:
        return {"rows": self.rows, "seconds": self.seconds}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.rows, self._earlier_seconds = state_dict["rows"], state_dict["seconds"]
