"""One stage: fit a run's model, keep its best weights, and test what was saved."""

import gc
import zipfile
from collections.abc import Sequence

from pytorch_lightning import Callback, seed_everything
from pytorch_lightning.loggers import Logger

from sentilab.assembly import (
    load_method,
    new_method,
    own_backbone,
    own_parts,
    read_weights,
    save_method,
)
from sentilab.callbacks.finite import StopOnNaN
from sentilab.callbacks.predictions import PredictionWriter
from sentilab.callbacks.samples import SampleLog
from sentilab.callbacks.selection import best_metrics
from sentilab.callbacks.throughput import Throughput
from sentilab.datamodules.batching import Batches
from sentilab.datamodules.corpus import Corpus, with_defaults
from sentilab.datamodules.rewrites import Rewrites
from sentilab.hardware import (
    FULL_PRECISION,
    HARDWARE_KEYS,
    keep_freed_memory,
    machine_settings,
    on_this_machine,
)
from sentilab.lightning_modules.method import Method
from sentilab.loggers import open_loggers
from sentilab.runs import Run
from sentilab.settings import Config, factory
from sentilab.trainers import build_trainer
lazy from sentilab.panel import Panel


def fit(run: Run, corpus: Corpus, panel: Panel | None, test_too: bool) -> None:
    """Runs in every rank, from the run's checkpoint if it has one."""
    config = run.config
    gc.collect()  # earlier stages' models and trainers are held by cycles
    keep_freed_memory()
    clock = Throughput()
    with open_loggers(run) as loggers:
        metrics, is_first_rank = _train(run, corpus, clock, loggers)
        if test_too:
            # Read back from the folder: the score is that of the model that users will load.
            metrics |= test(load_method(run), corpus, config, run, loggers)
        if is_first_rank:
            if panel:
                metrics |= judge(panel, run, loggers)
            run.note(seconds=round(clock.seconds, 1))
            run.finish(metrics)


def _train(
    run: Run, corpus: Corpus, clock: Throughput, loggers: Sequence[Logger]
) -> tuple[dict[str, float], bool]:
    config = run.config
    seed_everything(config["seed"], verbose=False)
    run.check_linked_weights()
    backbone = own_backbone(config, run)
    method = new_method(config, corpus.task, backbone, run.generalist, **own_parts(run))
    callbacks = [StopOnNaN(), clock, *build_callbacks(config)]
    callbacks += [SampleLog()] if run.rewrites else []
    hardware = on_this_machine(config["trainer"])
    trainer = build_trainer(hardware, run, callbacks, loggers)
    batches = build_batches(corpus, method, config)
    resume_from = run.last_checkpoint if run.last_checkpoint.exists() else None
    if resume_from and not zipfile.is_zipfile(resume_from):
        raise run.damaged(resume_from.name)
    if method.trained_weights():
        trainer.fit(method, datamodule=batches, ckpt_path=resume_from, weights_only=True)
    if trainer.strategy.broadcast(best_metrics(run)) is None:  # no epoch was asked for, or ended
        trainer.validate(method, datamodule=batches, verbose=False)
    if trainer.is_global_zero:
        method.load_state_dict(read_weights(run, run.best_weights), strict=False)
        method.keep_from_validation(best_metrics(run) or {})
        save_method(method, run)
        run.note(trained_with={key: hardware[key] for key in HARDWARE_KEYS})
    return trainer.strategy.broadcast(best_metrics(run)) or {}, trainer.is_global_zero


def test(
    method: Method, corpus: Corpus, config: Config, run: Run, loggers: Sequence[Logger]
) -> dict[str, float]:
    """In full precision, where a row's scores do not depend on the rows beside it."""
    section = machine_settings(config["trainer"])
    section["precision"] = FULL_PRECISION
    trainer = build_trainer(section, run, [PredictionWriter()], loggers)
    trainer.test(method, datamodule=build_batches(corpus, method, config), verbose=False)
    return method.metrics


def judge(
    panel: Panel, run: Run, loggers: Sequence[Logger], against: Rewrites | None = None
) -> dict[str, float]:
    """Score the rewrites that `run` holds."""
    metrics = panel.score_run(run, against)
    for logger in loggers:
        logger.log_metrics(metrics)
        logger.save()
    return metrics


def build_callbacks(config: Config) -> list[Callback]:
    sections = config["callbacks"].items()
    return [
        factory(section, f"callbacks.{name}", Callback)() for name, section in sections if section
    ]


def build_batches(corpus: Corpus, method: Method, config: Config) -> Batches:
    data = with_defaults(config["data"])
    sizes = {key: data[key] for key in ("batch_size", "eval_batch_size")}
    return Batches(
        corpus, method.collate, **sizes, by_domain=method.batches_by_domain, seed=config["seed"]
    )
