"""`evaluate.py`: test a finished run, on its own corpus or on another, or score given rewrites."""

import logging
from pathlib import Path

from sentilab.checking import check_settings
from sentilab.datamodules.corpus import Corpus, build_corpus, settled
from sentilab.datamodules.labels import label_key, polarities, relabelled, with_two_poles
from sentilab.datamodules.rewrites import Rewrites, read_outputs
from sentilab.errors import UserError
from sentilab.files import write_json_lines
from sentilab.resolving import settled_judges
from sentilab.runs import Run, new_folder
from sentilab.settings import AUTO, Config
lazy from sentilab.assembly import load_method, with_dials
lazy from sentilab.hardware import keep_freed_memory, on_this_machine
lazy from sentilab.lightning_modules.rewriter import Rewritten
lazy from sentilab.loggers import open_loggers
lazy from sentilab.panel import Panel
lazy from sentilab.processes import in_processes
lazy from sentilab.stage import judge, test
lazy from sentilab.training import train_judges

log = logging.getLogger(__name__)

_SAME = "same"

Folder = str | Path | None


def evaluate(config: Config, folder: Folder = None) -> Run:
    """The results go to a folder of their own. What is evaluated is only read."""
    if bool(config["run"]) == bool(config["outputs"]):
        raise UserError("Name one thing to evaluate: run=DIR, or data=NAME outputs=DIR")
    check_settings(config | {"data": {k: v for k, v in config["data"].items() if v != _SAME}})
    if folder:
        Run(folder).check_unused()
    return _evaluate_run(config, folder) if config["run"] else _evaluate_outputs(config, folder)


def _evaluate_outputs(config: Config, folder: Folder) -> Run:
    if config["data"]["name"] == _SAME:
        raise UserError("Name the test set that the outputs answer, as in data=yelp.")
    data = with_two_poles(settled(config["data"]))
    corpus = build_corpus(data)
    rewrites, against = (_rewrites(config[key], corpus) for key in ("outputs", "against"))
    assert rewrites is not None
    evaluated = Path(str(config["outputs"])).expanduser().absolute()
    resolved = _with_judges(_resolved(config, evaluated, data), config)
    panel = Panel(resolved, corpus)
    train_judges(panel)
    run = _create(folder, resolved, corpus)
    rows = (Rewritten(row, rewrites[row.id]).as_row() for row in corpus.test)
    write_json_lines(run.predictions, rows)
    keep_freed_memory()
    with open_loggers(run) as loggers:
        run.finish(judge(panel, run, loggers, against))
    return run


def _evaluate_run(config: Config, folder: Folder) -> Run:
    trained = Run.open(str(config["run"]))
    if config["against"] and not trained.rewrites:
        raise UserError(f"against= compares rewrites, and {trained} is a classifier. Leave it out.")
    dials = {name: value for name, value in config["model"].items() if value != _SAME}
    saved, data = with_dials(trained, dials), config["data"]
    if data["name"] == _SAME:
        data = saved["data"] | {key: value for key, value in data.items() if value != _SAME}
    else:
        data = settled(data, for_test=True)
        data = with_two_poles(data) if trained.rewrites else _in_the_runs_labels(data, trained)
    data = data | {"batch_size": saved["data"]["batch_size"]}
    if data["eval_batch_size"] == AUTO:
        data["eval_batch_size"] = saved["data"]["eval_batch_size"]

    corpus = build_corpus(data)
    _check_fit(trained, corpus)
    corpus.already_seen = trained.seen()
    resolved = _resolved(config, trained.folder, data) | {k: saved[k] for k in ("seed", "model")}
    panel, against = None, _rewrites(config["against"], corpus)
    if trained.rewrites:
        resolved = _with_judges(resolved, config)
        panel = Panel(resolved, corpus, saved["data"])
        train_judges(panel)
    devices = on_this_machine(config["trainer"])["devices"]
    run = _create(folder, resolved, corpus)
    in_processes(devices, _test, trained, dials, corpus, run, panel, against)
    return run


def _rewrites(folder: Folder, corpus: Corpus) -> Rewrites | None:
    if not folder:
        return None
    run = Run(str(folder))
    return read_outputs(run.outputs if run.exists else run.folder, corpus)


def _resolved(config: Config, evaluated: Path, data: Config) -> Config:
    machine = {key: config[key] for key in ("trainer", "logger")}
    return {"evaluated": str(evaluated), **machine, "data": data}


def _with_judges(resolved: Config, config: Config) -> Config:
    judges = settled_judges(config["judges"], resolved["data"])
    return resolved | {"judges": judges, "against": config["against"]}


def _create(folder: Folder, resolved: Config, corpus: Corpus) -> Run:
    log.info(corpus.describe("test"))
    run = Run.create(folder or new_folder(f"evaluate_{corpus.name}"), resolved)
    run.note(data_checksums=corpus.checksums, dropped_rows=corpus.dropped)
    return run


def _in_the_runs_labels(data: Config, trained: Run) -> Config:
    """A run that says `positive` can be tested on a file that says `1`, and the reverse."""
    own = trained.read("task.json")["labels"]
    by_meaning = {polarity: label for label, polarity in polarities(own).items()}
    by_key, meanings = {label_key(label): label for label in own}, polarities(data["labels"])
    renamed = {
        label: by_key.get(label_key(label)) or by_meaning.get(meanings.get(label, ""), label)
        for label in data["labels"]
    }
    return relabelled(data, renamed)


def _check_fit(trained: Run, corpus: Corpus) -> None:
    task = trained.read("task.json")
    if task["language"] != corpus.language:
        raise UserError(
            f"{trained} was trained on {task['language']} text, and {corpus.name} is in "
            f"{corpus.language}. Choose data in the run's language."
        )
    if task["aspects"] != corpus.aspects:
        kind = "aspects of a text" if task["aspects"] else "whole texts"
        raise UserError(f"{trained} labels {kind}, and {corpus.name} does not. Choose other data.")
    if unknown := [label for label in corpus.labels if label not in task["labels"]]:
        raise UserError(
            f"{corpus.name} has the labels {unknown}, which {trained} cannot predict: "
            f"its own are {task['labels']}. Choose data with those."
        )


def _test(
    trained: Run,
    dials: Config,
    corpus: Corpus,
    run: Run,
    panel: Panel | None,
    against: Rewrites | None,
) -> None:
    keep_freed_memory()
    method = load_method(trained, **dials)
    with open_loggers(run) as loggers:
        metrics = test(method, corpus, run.config, run, loggers)
        if method.trainer.is_global_zero:
            run.finish(metrics | (judge(panel, run, loggers, against) if panel else {}))
