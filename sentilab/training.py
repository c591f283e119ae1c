"""`train.py`: train each of a run's stages that is missing."""

import hashlib
import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
lazy from huggingface_hub import constants

from sentilab.datamodules.corpus import Corpus
from sentilab.errors import UserError
from sentilab.files import remove_drafts
from sentilab.locations import data_folder
from sentilab.resolving import resolve
from sentilab.runs import Run, new_folder
from sentilab.settings import Config
lazy from sentilab.hardware import on_this_machine
lazy from sentilab.panel import Panel
lazy from sentilab.plans import Plan
lazy from sentilab.preparing import Prepared, prepare
lazy from sentilab.processes import in_processes
lazy from sentilab.stage import fit

log = logging.getLogger(__name__)


def train(config: Config, folder: str | Path | None = None) -> Run:
    """Train what the composed `config` describes, in `folder` or in a new one under `runs/`."""
    if folder:
        Run(folder).check_unused()
    config = resolve(
        {key: value for key, value in config.items() if key not in ("run_dir", "resume")}
    )
    prepared = prepare(config, None)
    folder = folder or new_folder(f"{config['model']['name']}_{prepared.corpus.name}")
    return _complete(Run.create(folder, config), prepared)


def download(config: Config) -> None:
    """Fetch all that `train` would. The machine that trains may be another, with other devices."""
    config = config | {"trainer": config["trainer"] | {"accelerator": "cpu", "devices": 1}}
    prepare(resolve(config), None, estimate=False)
    log.info("Corpora are in %s, and models in %s.", data_folder(), constants.HF_HUB_CACHE)


def resume(folder: str | Path) -> Run:
    run = Run.open(folder, finished=False)
    if run.finished:
        log.info("This run has finished already.")
        return run
    return _complete(run, prepare(run.config, run))


def _complete(run: Run, prepared: Prepared) -> Run:
    corpus, generalist, stages, panel = prepared
    log.info("Run folder: %s", run)
    with _alone(run):
        remove_drafts(run.folder)
        try:
            if isinstance(generalist, Plan):
                generalist = _train_cached(generalist)
            if generalist and not run.generalist:
                run.link(generalist.folder, "generalist")
            for name, plan in stages.items():
                earlier = [run.stage(each) for each in plan.config["model"].get("stages", {})]
                if not run.stage(name).exists:
                    run.link_stage(_train_cached(plan, earlier), name)
            if panel:
                train_judges(panel)
            _train_stage(run, corpus, panel, test_too=True)
        except KeyboardInterrupt, SystemExit:  # Lightning turns the first into the second
            log.warning("Stopped. Go on with: sentilab train resume=%s", run)
            raise
    return run


def train_judges(panel: Panel) -> None:
    """Those that the cache lacks."""
    panel.judges.count_ngrams()
    if panel.judges.plan:
        _train_cached(panel.judges.plan)


def _train_cached(plan: Plan, stages: Sequence[Run] = ()) -> Run:
    run = plan.run
    run.folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{run.folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Another job is training this %s. Waiting for it.", plan.kind)
        lock.acquire()
    try:
        if not run.finished:
            log.info("Training the %s in %s", plan.kind, run)
            if not run.last_checkpoint.exists():
                shutil.rmtree(run.folder, ignore_errors=True)
                Run.create(run.folder, plan.config)
                for stage in stages:
                    run.link(stage.folder, stage.folder.name)
            remove_drafts(run.folder)
            _train_stage(run, plan.corpus, None, test_too=False)
            shutil.rmtree(run.checkpoints)
    finally:
        lock.release()
    return run


def _train_stage(run: Run, corpus: Corpus, panel: Panel | None, test_too: bool) -> None:
    config = run.config
    rows = hashlib.sha256("".join(row.digest for row in corpus.train).encode()).hexdigest()
    data = {"data_checksums": corpus.checksums, "training_rows_checksum": rows}
    if any(run.manifest.get(key, value) != value for key, value in data.items()):
        raise UserError(f"The data has changed since {run} began. Restore it, or start a new run.")
    backbone = config["model"].get("backbone")
    run.note(
        **data, dropped_rows=corpus.dropped, skipped_lines=corpus.skipped_lines, backbone=backbone
    )
    run.save_seen(row.digest for row in corpus.train)
    is_folder = backbone and backbone["revision"] is None
    is_frozen_folder = is_folder and not config["model"].get("train_backbone")
    if is_frozen_folder and not run.generalist and not run.backbone.exists():
        run.link(Path(backbone["name"]), run.backbone.name)  # so that the run can be moved
    for role, source in config["model"].get("pretrained", {}).items():
        if source["name"] and not source["revision"] and not run.pretrained(role).exists():
            run.link(Path(source["name"]), run.pretrained(role).name)
    in_processes(on_this_machine(config["trainer"])["devices"], fit, run, corpus, panel, test_too)


@contextmanager
def _alone(run: Run) -> Iterator[None]:
    try:
        lock = FileLock(run.folder / ".lock").acquire(blocking=False)
    except Timeout as error:
        raise UserError(f"Another process is training {run}. Wait for it, or stop it.") from error
    with lock:
        yield
