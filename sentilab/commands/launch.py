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
from sentilab.commands.overrides import as_hydra_expects, swept_keys, with_sweep_folder
from sentilab.composing import plain
from sentilab.errors import UserError
from sentilab.messages import show_messages
from sentilab.runs import Run
from sentilab.settings import Config
from sentilab.sweeps import job_folder, job_name
lazy from sentilab.evaluation import evaluate
lazy from sentilab.reporting.console import show_metrics, show_run
lazy from sentilab.training import download, resume, train

log = logging.getLogger(__name__)


def launch(command: str, arguments: list[str]) -> None:
    def job(composed: DictConfig) -> float | None:
        show_messages()  # a launcher may have started a new process
        is_sweep = HydraConfig.get().mode == RunMode.MULTIRUN
        with _said_at_once() if is_sweep else short_errors():
            if command == "train":
                return _train(composed, swept_keys(overrides))
            return _JOBS[command](composed)

    os.environ["HYDRA_FULL_ERROR"] = "1"  # raise errors to us, rather than print them
    overrides = as_hydra_expects(arguments)
    try:
        sys.argv = [
            sys.argv[0],
            *(with_sweep_folder(overrides) if command == "train" else overrides),
        ]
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


def _train(composed: DictConfig, swept: set[str]) -> float:
    """Returns the selected validation score, for Hydra's sweepers."""
    config = plain(composed)
    hydra_config = HydraConfig.get()
    if config["resume"] and len(hydra_config.overrides.task) > 1:
        raise UserError("A run resumes with the settings that it began with: give resume= alone.")
    if hydra_config.mode == RunMode.MULTIRUN and not config["resume"]:
        run = _train_in_sweep(config, swept)
    else:
        run = resume(str(config["resume"])) if config["resume"] else train(config, _folder(config))
        show_run(run)
    return run.metrics[run.config["callbacks"]["selection"]["metric"]]


def _train_in_sweep(config: Config, swept: set[str]) -> Run:
    hydra_config = HydraConfig.get()
    swept = swept | {*(hydra_config.sweeper.get("params") or ())}
    name = job_name([o for o in hydra_config.overrides.task if o.partition("=")[0] in swept])
    sweep = Path(hydra_config.sweep.dir)
    if wandb := config["logger"].get("wandb"):
        wandb |= {"group": wandb["group"] or sweep.name, "name": wandb["name"] or name}
    with job_folder(sweep, name, config) as folder:
        if (run := Run(folder)).finished:
            log.info("Skipped: %s has finished already.", run)
        else:
            show_metrics(resume(folder) if run.exists else train(config, folder))
    log.info("Compare the jobs with: sentilab report %s", Run(sweep))
    return run


def _evaluate(composed: DictConfig) -> None:
    config = plain(composed)
    show_metrics(evaluate(config, _folder(config)))


def _download(composed: DictConfig) -> None:
    download(plain(composed))


def _folder(config: Config) -> str | None:
    hydra_config = HydraConfig.get()
    if hydra_config.mode == RunMode.MULTIRUN:
        return hydra_config.runtime.output_dir
    return config["run_dir"] and str(config["run_dir"])


_JOBS = {"evaluate": _evaluate, "download": _download}
