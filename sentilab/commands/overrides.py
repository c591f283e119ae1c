"""Let overrides be typed as people type them, by adding the quotes that Hydra's grammar needs."""

import re

from hydra.core.override_parser.types import Quote, QuotedString

_PATH_KEY = re.compile(r"run|run_dir|resume|.*\.path|model\.backbone\.name|.*generalist\.source")
_WORD = re.compile(r"[^\[\]{},:]+")


def as_hydra_expects(arguments: list[str]) -> list[str]:
    is_sweep = bool({"-m", "--multirun"} & set(arguments))
    return [_override(argument, is_sweep) for argument in arguments]


def _override(argument: str, is_sweep: bool) -> str:
    key, is_override, value = argument.partition("=")
    if not is_override or key.startswith("-"):
        return argument
    if key == "model.generalist":  # so that `model.generalist.max_train` can stand beside it
        key = "model.generalist.source"
    is_path = _PATH_KEY.fullmatch(key.lstrip("+"))
    if key == "run_dir" and is_sweep:
        key, is_sweep = "hydra.sweep.dir", False
    if is_path and not value.startswith(("'", '"')):
        paths = value.split(",") if is_sweep else [value]
        value = ",".join(path if path == "null" else _quoted(path) for path in paths)
    elif not {"'", '"'} & set(value):
        value = _WORD.sub(lambda word: word[0] if word[0].isascii() else _quoted(word[0]), value)
    return f"{key}={value}"


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()
