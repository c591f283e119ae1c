"""The models that a method trains first. Each is a run in the cache, which other runs reuse."""

import math
from dataclasses import dataclass
from typing import cast

from omegaconf import OmegaConf
from pydantic import ConfigDict, NonNegativeInt, PositiveInt, with_config

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus
from sentilab.plans import Plan, cached_plan, own_settings
from sentilab.resolving import resolve_model
from sentilab.settings import AUTO, Config, checked

_DATA_KEYS = ("max_train", "max_validation", "balanced", "batch_size")


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class _Stage:
    model: Config  # its settings; with `name`, changes to those of that file of conf/model
    max_train: PositiveInt | None
    batch_size: PositiveInt
    max_epochs: PositiveInt
    max_validation: PositiveInt | None = 1000
    balanced: bool = False
    min_steps: NonNegativeInt = 0  # a small corpus gets more epochs, to reach so many
    validations: PositiveInt | None = None  # about so many in all; None: one an epoch
    selection: str = AUTO  # the metric that chooses among them


def plan_stages(config: Config, corpus: Corpus) -> dict[str, Plan]:
    """In order. Each stage is given those before it, and so is cached under their keys too."""
    plans: dict[str, Plan] = {}
    for name, section in config["model"].get("stages", {}).items():
        stage = checked(section, _Stage, f"model.stages.{name}")
        earlier = {key: plan.run.folder.name for key, plan in plans.items()}
        plans[name] = _plan(name, stage, config, corpus, earlier)
    return plans


def _plan(name: str, stage: _Stage, config: Config, corpus: Corpus, earlier: Config) -> Plan:
    part = corpus.part(stage.max_train, stage.max_validation, stage.balanced)
    steps = math.ceil(len(part.train) / stage.batch_size)
    epochs = max(stage.max_epochs, math.ceil(stage.min_steps / steps))
    base = {"name": name, "auto": {}}
    if "name" in stage.model:
        base = compose_config([f"model={stage.model['name']}"])["model"]
    model = OmegaConf.merge(base, stage.model, {"stages": earlier} if earlier else {})
    own = own_settings(config, config["seed"], epochs) | {
        "model": cast(Config, OmegaConf.to_container(model)),
        "data": config["data"] | {key: getattr(stage, key) for key in _DATA_KEYS},
        "judges": compose_config([])["judges"],  # they mark a rewriter; no stage is judged
    }
    own["callbacks"]["selection"]["metric"] = stage.selection
    if stage.validations:
        own["trainer"] |= _schedule(epochs, stage.validations)
    stem = f"stages/{corpus.name}-{name}"
    return cached_plan(name, resolve_model(own), part, stem, validates=True)


def _schedule(epochs: int, validations: int) -> Config:
    """Evenly spaced, with the last at the end."""
    if epochs < validations:
        return {"val_check_interval": 1 / math.ceil(validations / epochs)}
    every = math.ceil(epochs / validations)
    return {"check_val_every_n_epoch": every, "max_epochs": every * math.ceil(epochs / every)}
