"""From Hydra's config to plain values, with every `auto` that depends on the data settled."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from hydra import compose, initialize_config_module
from hydra.core.global_hydra import GlobalHydra
from omegaconf import DictConfig, OmegaConf

from sentilab.settings import AUTO, Config

BY_LABEL = ("model.label_words", "data.label_names")  # the settings whose keys are users' labels
_ESCAPED = "_hex_"
_HYDRA_VALUES = ("true", "false", "null", "nan", "inf")


def plain(config: DictConfig) -> Config:
    _anchor_paths(config.data)
    values = cast(Config, OmegaConf.to_container(config, resolve=True, throw_on_missing=True))
    for section, key in (name.split(".") for name in BY_LABEL):
        if isinstance(mapping := values.get(section, {}).get(key), dict):
            values[section][key] = {_unescaped(str(k)): value for k, value in mapping.items()}
    return values


def escape_label(label: str) -> str:
    """Hydra's keys are ASCII words, and it reads `true` and `null` among them as values."""
    is_word = label.isascii() and label.isidentifier() and label.lower() not in _HYDRA_VALUES
    return label if is_word else _ESCAPED + label.encode().hex()


def _unescaped(key: str) -> str:
    return bytes.fromhex(key.removeprefix(_ESCAPED)).decode() if key.startswith(_ESCAPED) else key


def _anchor_paths(data: DictConfig) -> None:
    """A relative `data.path` that exists here means that file, wherever the run is later used."""
    if (path := data.get("path")) and Path(path).is_file():
        data.path = str(Path(path).resolve())
    for part in data.get("parts", {}).values():
        _anchor_paths(part)


def compose_config(overrides: Sequence[str], name: str = "train") -> Config:
    """What these command-line arguments give, from the user's own config folders too."""
    if GlobalHydra.instance().is_initialized():
        return plain(compose(name, list(overrides)))
    with initialize_config_module("sentilab.conf", version_base="1.3"):
        return plain(compose(name, list(overrides)))


def pick(options: Any, facts: Sequence[str]) -> Any:
    """The option for the first of `facts` that has one, where `options` depends on them at all."""
    while isinstance(options, dict):
        options = next((options[fact] for fact in (*facts, "default") if fact in options), AUTO)
    return options


def fill_auto(config: Config, table: Config, facts: Sequence[str]) -> None:
    """Give each setting that `table` lists by its dotted name a value, unless it has one.

    With a `+`, as on the command line, the setting need not exist.
    """
    for path, options in table.items():
        *parents, key = path.removeprefix("+").split(".")
        section: Any = config
        for parent in parents:
            section = section.get(parent) or {}
        if section.get(key, AUTO if path.startswith("+") else None) == AUTO:
            section[key] = pick(options, facts)
