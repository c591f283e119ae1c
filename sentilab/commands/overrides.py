"""Let overrides be typed as people type them, by adding the quotes that Hydra's grammar needs."""

import re

from hydra.core.override_parser.types import Quote, QuotedString

from sentilab.composing import BY_LABEL, escape_label

_VERBATIM_KEY = re.compile(
    r"run|run_dir|resume|outputs|against|.*[._]path|.*_column|data\.sheet|model\.(tagger|.*\.name)"
    r"|.*generalist\.source|judges\.(transformer|language_model)"
)
_LABEL = re.compile(r"(?<=[{,])[^\[\]{},:]+(?=:)")
_WORD = re.compile(r"[^\[\]{},:]+")


def as_hydra_expects(arguments: list[str]) -> list[str]:
    is_sweep = bool({"-m", "--multirun"} & set(arguments))
    return [_override(argument, is_sweep) for argument in arguments]


def _override(argument: str, is_sweep: bool) -> str:
    key, is_override, value = argument.partition("=")
    if not is_override or key.startswith("-"):
        return argument
    key, value = _by_label(key, value)
    if key == "model.generalist":  # so that `model.generalist.max_train` can stand beside it
        key = "model.generalist.source"
    is_verbatim = _VERBATIM_KEY.fullmatch(key.lstrip("+"))
    if key == "run_dir" and is_sweep:
        key, is_sweep = "hydra.sweep.dir", False
    if is_verbatim and not value.startswith(("'", '"')):
        paths = value.split(",") if is_sweep else [value]
        value = ",".join(path if path == "null" else _quoted(path) for path in paths)
    elif not {"'", '"'} & set(value):
        value = _WORD.sub(lambda word: word[0] if word[0].isascii() else _quoted(word[0]), value)
    return f"{key}={value}"


def _by_label(key: str, value: str) -> tuple[str, str]:
    """Any label may be a key: it needs no `+`, and is escaped to get past the grammar."""
    for mapping in BY_LABEL:
        if key.lstrip("+") == mapping:
            return f"++{mapping}", _LABEL.sub(lambda label: escape_label(label[0].strip()), value)
        if key.lstrip("+").startswith(f"{mapping}."):
            return f"++{mapping}.{escape_label(key.split('.', 2)[2])}", value
    return key, value


def _quoted(text: str) -> str:
    return QuotedString(text, Quote.single).with_quotes()
