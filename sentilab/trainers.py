"""A Lightning Trainer, with its loggers, from a run's config."""

import csv
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from inspect import signature
from pathlib import Path
from typing import Any

import torch
import wandb
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt
from pytorch_lightning import Callback, Trainer
from pytorch_lightning.loggers import CSVLogger, Logger, WandbLogger
from pytorch_lightning.plugins import TorchCheckpointIO
from pytorch_lightning.plugins.environments import LightningEnvironment
from pytorch_lightning.strategies import DDPStrategy

from sentilab.callbacks.progress import Progress
from sentilab.errors import UserError
from sentilab.hardware import on_this_machine
from sentilab.runs import Run
from sentilab.settings import Config, checked

_FIXED: Config = {
    "enable_checkpointing": False,  # our callbacks save less, and atomically
    "enable_model_summary": False,
    "use_distributed_sampler": False,  # `Batches` shares the rows out
}
_TYPES = {
    "max_epochs": NonNegativeInt,  # the learning rate's schedule needs an end
    "val_check_interval": PositiveFloat,
    "accumulate_grad_batches": PositiveInt,
    "log_every_n_steps": PositiveInt,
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
    for key, kind in _TYPES.items():
        checked(section.get(key), kind, f"trainer.{key}")
    on_this_machine(section)


def build_trainer(
    section: Config, run: Run, callbacks: Sequence[Callback], loggers: Sequence[Logger]
) -> Trainer:
    settings = on_this_machine(section)
    # Ranks evaluate without waiting for each other only if no buffers are sent round.
    strategy = DDPStrategy(broadcast_buffers=False) if settings["devices"] > 1 else "auto"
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


@contextmanager
def open_loggers(run: Run) -> Iterator[list[Logger]]:
    """The run's loggers, closed however the block ends: a sweep's next job gets its own."""
    config = run.config
    settings = config["logger"]
    loggers: list[Logger] = [CSVLogger(run.folder, name="logs")] if settings.get("csv") else []
    if not settings.get("wandb") or os.environ.get("LOCAL_RANK", "0") != "0":
        yield loggers
        return
    with _wandb_run(run, settings["wandb"], config) as experiment:
        yield [*loggers, WandbLogger(experiment=experiment, save_dir=run.folder)]


def _wandb_run(run: Run, settings: Config, config: Config) -> Any:
    if settings["mode"] != "online":
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
    settings = settings | {"name": settings["name"] or run.folder.name}
    try:
        experiment = wandb.init(
            **settings,
            id=run.manifest.get("wandb_id"),
            resume="allow" if settings["mode"] == "online" else None,
            dir=run.folder,
            config=config,
            reinit="create_new",
            settings=wandb.Settings(console="off", silent=settings["mode"] != "online"),
        )
    except (wandb.errors.UsageError, wandb.errors.CommError) as error:
        raise UserError(
            f"W&B could not start: {error}\nLog in with `wandb login`, then go on with resume={run}"
        ) from error
    if "wandb_id" not in run.manifest:
        _log_stages(run, experiment)
    run.note(wandb_id=experiment.id)
    return experiment


def _log_stages(run: Run, experiment: Any) -> None:
    """Their curves, from their files: another job may have trained them."""
    for path in sorted(run.folder.glob("stage_*/logs/*/metrics.csv")):
        stage = path.parents[2].name
        experiment.define_metric(f"{stage}/*", step_metric=f"{stage}/step")
        for row in csv.DictReader(path.read_text().splitlines()):
            experiment.log({f"{stage}/{key}": float(value) for key, value in row.items() if value})
