"""A Lightning Trainer, with its loggers, from a run's config."""

from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from typing import Any

import torch
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.loggers import Logger
from pytorch_lightning.plugins import TorchCheckpointIO
from pytorch_lightning.plugins.environments import LightningEnvironment
from pytorch_lightning.strategies import DDPStrategy

from sentilab.callbacks.progress import Progress
from sentilab.errors import UserError
from sentilab.hardware import on_this_machine
from sentilab.runs import Run
from sentilab.settings import Config

_FIXED: Config = {
    "enable_checkpointing": False,  # our callbacks save less, and atomically
    "enable_model_summary": False,
    "use_distributed_sampler": False,  # `Batches` shares the rows out
}


class _InPlace(TorchCheckpointIO):
    """Lightning's own would copy a checkpoint into memory, and then into the system's /tmp."""

    def save_checkpoint(self, checkpoint: Config, path: Any, storage_options: Any = None) -> None:
        with Path(path).open("wb") as file:
            torch.save(checkpoint, file)


def check_trainer(section: Config) -> None:
    allowed = signature(Trainer.__init__).parameters.keys() - {*_FIXED, "strategy", "num_nodes"}
    if unknown := sorted(section.keys() - allowed):
        raise UserError(f"trainer.{unknown[0]} cannot be set. conf/trainer/ shows what can.")
    on_this_machine(section)


def build_trainer(
    section: Config, run: Run, callbacks: Sequence[Callback], loggers: Sequence[Logger]
) -> Trainer:
    settings = on_this_machine(section)
    # Ranks evaluate without waiting for each other only if no buffers are sent round.
    strategy = DDPStrategy(forward_sync_buffers=False) if settings["devices"] > 1 else "auto"
    bar = [Progress()] if settings["enable_progress_bar"] else []
    return Trainer(
        **settings,
        **_FIXED,
        strategy=strategy,
        # Our own processes, even inside a Slurm job.
        plugins=[LightningEnvironment(), _InPlace()],
        default_root_dir=run.folder,
        callbacks=[*callbacks, *bar],
        logger=list(loggers) or False,
    )
