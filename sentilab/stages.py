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
from sentilab.settings import Config, checked

_DATA_KEYS = ("max_train", "max_validation", "balanced", "batch_size")


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class _Stage:
    model: Config  # `name` is a file of conf/model, and the other keys change its settings
    max_train: PositiveInt | None
    max_validation: PositiveInt | None
    balanced: bool
    batch_size: PositiveInt
    max_epochs: PositiveInt
    min_steps: NonNegativeInt = 0  # a small corpus gets more epochs, to reach so many


def plan_stages(config: Config, corpus: Corpus) -> dict[str, Plan]:
    return {
        name: _plan(name, checked(section, _Stage, f"model.stages.{name}"), config, corpus)
        for name, section in config["model"].get("stages", {}).items()
    }


def _plan(name: str, stage: _Stage, config: Config, corpus: Corpus) -> Plan:
    part = corpus.part(stage.max_train, stage.max_validation, stage.balanced)
    steps = math.ceil(len(part.train) / stage.batch_size)
    epochs = max(stage.max_epochs, math.ceil(stage.min_steps / steps))
    model = OmegaConf.merge(compose_config([f"model={stage.model['name']}"])["model"], stage.model)
    own = own_settings(config, config["seed"], epochs) | {
        "model": cast(Config, OmegaConf.to_container(model)),
        "data": config["data"] | {key: getattr(stage, key) for key in _DATA_KEYS},
    }
    stem = f"stages/{corpus.name}-{name}"
    return cached_plan(name, resolve_model(own), part, stem, validates=True)
