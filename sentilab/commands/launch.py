"""The `train`, `evaluate` and `download` commands, which Hydra parses."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import hydra
from hydra.core.hydra_config import HydraConfig
from hydra.errors import HydraException, MissingConfigException
from hydra.types import RunMode
from omegaconf import DictConfig
from omegaconf.errors import OmegaConfBaseException

from sentilab.commands.exits import short_errors
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import plain
from sentilab.errors import UserError
from sentilab.settings import Config

log = logging.getLogger(__name__)


def launch(command: str, arguments: list[str]) -> None:
    def job(composed: DictConfig) -> float | None:
        is_sweep = HydraConfig.get().mode == RunMode.MULTIRUN
        with _said_at_once() if is_sweep else short_errors():
            return _JOBS[command](composed)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # raise errors to us, rather than print them
    sys.argv = [sys.argv[0], *as_hydra_expects(arguments)]
    try:
        name = "train" if command == "download" else command
        hydra.main("pkg://sentilab.conf", name, version_base="1.3")(job)()
    except MissingConfigException as error:
        options = [option for option in error.options or () if not option.startswith("_")]
        cure = f" Choose from: {', '.join(options)}." if options else ""
        raise UserError(f"There is no config {error.missing_cfg_file}.{cure}") from error
    except (HydraException, OmegaConfBaseException) as error:
        problem = str(error).strip().partition("\n")[0].rstrip(".")
        raise UserError(f"{problem}. Add --help to see the settings.") from error


@contextmanager
def _said_at_once() -> Iterator[None]:
    """A sweep goes on after a job fails, and at its end Hydra raises only the first failure."""
    try:
        yield
    except UserError as error:
        log.error("This job failed: %s", error)
        raise


def _train(composed: DictConfig) -> float:
    """Returns the selected validation score, for Hydra's sweepers."""
    config = plain(composed)
    hydra_config = HydraConfig.get()
    if config["resume"] and len(hydra_config.overrides.task) > 1:
        raise UserError("A run resumes with the settings that it began with: give resume= alone.")
    if hydra_config.mode == RunMode.MULTIRUN and (wandb := config["logger"].get("wandb")):
        wandb["group"] = wandb["group"] or Path(hydra_config.sweep.dir).name

    from sentilab import training
    from sentilab.reporting.console import show_run

    if config["resume"]:
        run = training.resume(str(config["resume"]))
    else:
        run = training.train(config, _folder(config))
    show_run(run)
    return run.metrics[run.config["callbacks"]["selection"]["metric"]]


def _evaluate(composed: DictConfig) -> None:
    from sentilab.evaluation import evaluate
    from sentilab.reporting.console import show_metrics

    config = plain(composed)
    show_metrics(evaluate(config, _folder(config)))


def _download(composed: DictConfig) -> None:
    from sentilab.training import download

    download(plain(composed))


def _folder(config: Config) -> str | None:
    hydra_config = HydraConfig.get()
    if hydra_config.mode == RunMode.MULTIRUN:
        return hydra_config.runtime.output_dir
    return config["run_dir"] and str(config["run_dir"])


_JOBS = {"train": _train, "evaluate": _evaluate, "download": _download}
