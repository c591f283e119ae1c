"""A run that others need first. It is trained once, in the cache, under a key of all it uses."""

from dataclasses import dataclass
from pathlib import Path

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus
from sentilab.files import digest, sha256
from sentilab.hardware import machine_settings, on_this_machine
from sentilab.locations import cache_folder
from sentilab.runs import FORMAT_VERSION, Run
from sentilab.settings import Config


@dataclass(frozen=True)
class Plan:
    kind: str
    config: Config
    corpus: Corpus
    run: Run


def own_settings(config: Config, seed: int, max_epochs: int) -> Config:
    """All but the model and the data. Of the run that needs it, it takes only the hardware."""
    defaults = compose_config([])
    machine = machine_settings(config["trainer"])
    return {
        "seed": seed,
        "trainer": defaults["trainer"] | machine | {"max_epochs": max_epochs},
        "callbacks": defaults["callbacks"] | {"checkpoint": config["callbacks"]["checkpoint"]},
        "logger": {"csv": True},
    }


def cached_plan(kind: str, config: Config, corpus: Corpus, stem: str, validates: bool) -> Plan:
    """By the rows themselves, so that a data setting matters only where it changes them.

    `validates` says whether the validation rows affect what is saved.
    """
    model = {key: value for key, value in config["model"].items() if key != "name"}
    if backbone := model.get("backbone"):
        model["backbone"] = backbone["revision"] or [
            sha256(path) for path in sorted(Path(backbone["name"]).iterdir()) if path.is_file()
        ]
    trainer = on_this_machine(config["trainer"])
    trainer["enable_progress_bar"] = None
    rows = corpus.train + (corpus.validation if validates else [])
    facts = [
        *([config["callbacks"]["selection"]] if validates else []),
        *(FORMAT_VERSION, config["seed"], model, trainer, config["data"]["batch_size"]),
        [(row.text, row.label, row.domain) for row in rows],
    ]
    return Plan(kind, config, corpus, Run(cache_folder() / f"{stem}-{digest(facts)}"))
