"""`evaluate.py`: test a finished run, on its own corpus or on another."""

import logging
from pathlib import Path

from sentilab.assembly import load_method
from sentilab.datamodules.corpus import Corpus, build_corpus, settled
from sentilab.datamodules.labels import label_key, polarities
from sentilab.errors import UserError
from sentilab.hardware import on_this_machine
from sentilab.processes import in_processes
from sentilab.runs import Run, new_folder
from sentilab.settings import Config
from sentilab.stage import test
from sentilab.trainers import open_loggers

log = logging.getLogger(__name__)

_SAME = "same"


def evaluate(config: Config, folder: str | Path | None = None) -> Run:
    """The results go to a folder of their own. The trained run is only read."""
    if not config["run"]:
        raise UserError("Name the run to evaluate: run=DIR")
    if folder:
        Run(folder).check_unused()
    trained = Run.open(str(config["run"]))
    saved, data = trained.config, config["data"]
    if data["name"] == _SAME:
        data = saved["data"] | {key: value for key, value in data.items() if value != _SAME}
    else:
        data = _in_the_runs_labels(settled(data, for_test=True), trained)
    data = data | {"batch_size": saved["data"]["batch_size"]}

    corpus = build_corpus(data)
    _check_fit(trained, corpus)
    corpus.already_seen = trained.seen()
    log.info(corpus.describe("test"))
    devices = on_this_machine(config["trainer"])["devices"]
    resolved = {
        "evaluated": str(trained.folder),
        **{key: saved[key] for key in ("seed", "model")},
        **{key: config[key] for key in ("trainer", "logger")},
        "data": data,
    }
    run = Run.create(folder or new_folder(f"evaluate_{corpus.name}"), resolved)
    run.note(data_checksums=corpus.checksums, dropped_rows=corpus.dropped)
    in_processes(devices, _test, trained, corpus, run)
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
    names = {key: renamed.get(label, label) for key, label in data.get("label_names", {}).items()}
    return data | {"labels": list(renamed.values()), "label_names": renamed | names}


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


def _test(trained: Run, corpus: Corpus, run: Run) -> None:
    method = load_method(trained)
    with open_loggers(run) as loggers:
        metrics = test(method, corpus, run.config, run, loggers)
    if method.trainer.is_global_zero:
        run.finish(metrics)
