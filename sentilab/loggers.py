"""A run's loggers: CSV files, and one W&B run with its settings, curves, scores and tables."""

import csv
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytorch_lightning.loggers import CSVLogger, Logger, WandbLogger
lazy import wandb

from sentilab.errors import UserError
from sentilab.files import read_json_lines
from sentilab.runs import Run
from sentilab.settings import Config, flattened

_TABLE_ROWS = 2000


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
        if run.finished:
            _log_test(run, experiment)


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
            # W&B reads a dot in a key as nesting.
            config={key.replace(".", "/"): value for key, value in flattened(config).items()},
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


def _log_test(run: Run, experiment: Any) -> None:
    """The summary gets the kept weights' validation scores, in place of the last epoch's."""
    experiment.summary.update(run.metrics)
    if not run.predictions.exists():  # a stage or a generalist
        return
    rows = read_json_lines(run.predictions)
    shown = [flattened(row) for row in rows[:: len(rows) // _TABLE_ROWS + 1]]
    columns: list[Any] = [key for key, value in shown[0].items() if not isinstance(value, list)]
    table = wandb.Table(columns, [[row.get(key) for key in columns] for row in shown])
    logged: dict[str, Any] = {"test/predictions": table}
    if run.confusion.exists():
        labels = [*run.read(run.confusion.name)]
        true, said = ([labels.index(row[key]) for row in rows] for key in ("label", "prediction"))
        logged["test/confusion"] = wandb.plot.confusion_matrix(None, true, said, labels)
    experiment.log(logged)
