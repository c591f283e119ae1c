"""Refuse a bad setting at once, before torch has been imported."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from sentilab.settings import AUTO, Config, checked, flattened
from sentilab.signatures import declared_types

_TYPES = {
    "seed": Annotated[int, Field(ge=0, lt=2**32)],
    "data.batch_size": PositiveInt,
    "data.eval_batch_size": PositiveInt,
    "model.generalist.batch_size": PositiveInt,
    "trainer.max_epochs": NonNegativeInt,  # the learning rate's schedule needs an end
    "trainer.val_check_interval": PositiveFloat,
    "trainer.accumulate_grad_batches": PositiveInt,
    "trainer.log_every_n_steps": PositiveInt,
}


def check_settings(config: Config) -> None:
    """An `auto` passes. All is checked again once those are filled in."""
    check_common({name: value for name, value in flattened(config).items() if value != AUTO})
    model = {key: value for key, value in config.get("model", {}).items() if value != AUTO}
    for key, kind in declared_types(str(model.get("_target_")), model).items():
        checked(model[key], kind, f"model.{key}")


def check_common(settings: Config) -> None:
    """Those that any model has, by their dotted names."""
    for name, kind in _TYPES.items():
        if name in settings:
            checked(settings[name], kind, name, strict=True)
