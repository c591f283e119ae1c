"""`train.py`: check everything, say what will happen, then train each stage that is missing."""

import hashlib
import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from torch import Tensor

from sentilab.assembly import backbone_folder, method_factory, new_method
from sentilab.datamodules.corpus import Corpus, build_corpus
from sentilab.errors import UserError
from sentilab.estimating import estimate_seconds, in_words
from sentilab.generalists import Generalist, plan_generalist
from sentilab.hardware import on_this_machine
from sentilab.lightning_modules.method import Method
from sentilab.networks.pretrained import load_backbone
from sentilab.processes import in_processes
from sentilab.resolving import resolve
from sentilab.runs import Run, new_folder
from sentilab.settings import Config
from sentilab.stage import build_batches, build_callbacks, fit
from sentilab.trainers import check_trainer

log = logging.getLogger(__name__)

_ROWS_CHECKED = 500


def train(config: Config, folder: str | Path | None = None) -> Run:
    """Train what the composed `config` describes, in `folder` or in a new one under `runs/`."""
    if folder:
        Run(folder).check_unused()
    config = resolve(
        {key: value for key, value in config.items() if key not in ("run_dir", "resume")}
    )
    corpus, generalist = _prepare(config, None)
    folder = folder or new_folder(f"{config['model']['name']}_{corpus.name}")
    return _complete(Run.create(folder, config), corpus, generalist)


def resume(folder: str | Path) -> Run:
    run = Run.open(folder, finished=False)
    if run.finished:
        log.info("This run has finished already.")
        return run
    return _complete(run, *_prepare(run.config, run))


def _prepare(config: Config, run: Run | None) -> tuple[Corpus, Run | Generalist | None]:
    """Everything that can fail for a bad setting, before anything long begins."""
    method_factory(config)
    build_callbacks(config)
    check_trainer(config["trainer"])
    corpus = build_corpus(config["data"])
    generalist = _find_generalist(config, corpus, run)
    finished = generalist if isinstance(generalist, Run) else None
    if finished:
        corpus.already_seen = finished.seen()
    log.info(corpus.describe("train", "validation", "test"))
    method = _trial_method(config, corpus, run, finished)
    if isinstance(generalist, Generalist):
        _announce(generalist, method, corpus, config)
    return corpus, generalist


def _find_generalist(config: Config, corpus: Corpus, run: Run | None) -> Run | Generalist | None:
    """A finished generalist, or the plan for one that is missing."""
    section = config["model"]["generalist"]
    if section is None:
        return None
    if run and run.generalist:
        return run.generalist
    if "run" in section:
        return Run.open(section["run"])
    plan = plan_generalist(config, corpus)
    if not plan.run.finished:
        return plan
    log.info("Using the cached generalist %s", plan.run)
    return plan.run


def _trial_method(
    config: Config, corpus: Corpus, run: Run | None, generalist: Run | None
) -> Method:
    backbone = load_backbone(backbone_folder(config, generalist or run))
    sample = corpus.train[:: len(corpus.train) // _ROWS_CHECKED + 1]
    backbone.tokenizer.check_coverage([row.text for row in sample])
    name, language = (config["model"]["backbone"][key] for key in ("name", "language"))
    if language not in (None, corpus.language):
        raise UserError(
            f"{name} is a model of {language}, and {corpus.name} is in {corpus.language}. "
            "Leave model/backbone out, or choose one for that language."
        )
    method = new_method(config, corpus.task, backbone, generalist)
    if config["trainer"]["max_epochs"] and not any(
        map(Tensor.numel, method.trained_weights().values())
    ):
        raise UserError(
            "This model has nothing to train. Lengthen its prompt, or set trainer.max_epochs=0."
        )
    build_batches(corpus, method, config).collate(sample)
    return method


def _announce(plan: Generalist, method: Method, corpus: Corpus, config: Config) -> None:
    log.info(plan.corpus.describe("train", "validation"))
    trial = _trial_method(plan.config, plan.corpus, None, None)
    first = estimate_seconds(trial, plan.corpus, plan.config, test_too=False)
    second = estimate_seconds(method, corpus, config, test_too=True)
    log.info(
        "There is no generalist for these settings yet. On this machine:\n"
        f"  1. train one from {config['model']['backbone']['name']} on {len(plan.corpus.train):,} "
        f"rows of {plan.corpus.name}: {in_words(first)}, once\n"
        f"  2. tune on {corpus.name} with trainer.max_epochs={config['trainer']['max_epochs']} "
        f"and test: {in_words(second)}\n"
        "For less, lower model.generalist.max_train, data.max_train or trainer.max_epochs."
    )


def _complete(run: Run, corpus: Corpus, generalist: Run | Generalist | None) -> Run:
    log.info("Run folder: %s", run)
    with _alone(run):
        try:
            if isinstance(generalist, Generalist):
                generalist = _train_generalist(generalist)
            if generalist and not run.generalist:
                run.link(generalist.folder, "generalist")
            _train_stage(run, corpus, test_too=True)
        except (KeyboardInterrupt, SystemExit):  # Lightning turns the first into the second
            log.warning("Stopped. Go on with: sentilab train resume=%s", run)
            raise
    return run


def _train_generalist(plan: Generalist) -> Run:
    run = plan.run
    run.folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{run.folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Another job is training this generalist. Waiting for it.")
        lock.acquire()
    try:
        if not run.finished:
            log.info("Training the generalist in %s", run)
            if not run.exists:
                shutil.rmtree(run.folder, ignore_errors=True)
                Run.create(run.folder, plan.config)
            _train_stage(run, plan.corpus, test_too=False)
            shutil.rmtree(run.checkpoints)
    finally:
        lock.release()
    return run


def _train_stage(run: Run, corpus: Corpus, test_too: bool) -> None:
    config = run.config
    rows = hashlib.sha256("".join(row.digest for row in corpus.train).encode()).hexdigest()
    data = {"data_checksums": corpus.checksums, "training_rows_checksum": rows}
    if any(run.manifest.get(key, value) != value for key, value in data.items()):
        raise UserError(f"The data has changed since {run} began. Restore it, or start a new run.")
    backbone = config["model"]["backbone"]
    run.note(**data, dropped_rows=corpus.dropped, backbone=backbone)
    run.save_seen(row.digest for row in corpus.train)
    is_frozen_folder = backbone["revision"] is None and not config["model"]["train_backbone"]
    if is_frozen_folder and not run.generalist and not run.backbone.exists():
        run.link(Path(backbone["name"]), run.backbone.name)  # so that the run can be moved
    in_processes(on_this_machine(config["trainer"])["devices"], fit, run, corpus, test_too)


@contextmanager
def _alone(run: Run) -> Iterator[None]:
    try:
        lock = FileLock(run.folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise UserError(f"Another process is training {run}. Wait for it, or stop it.") from error
    with lock:
        yield
