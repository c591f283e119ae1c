"""Let overrides be typed as people type them, by adding the quotes that Hydra's grammar needs."""

import re

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Quote, QuotedString

from sentilab.composing import BY_LABEL, escape_label
from sentilab.files import digest
from sentilab.sweeps import NOT_THE_EXPERIMENT

_VERBATIM_KEY = re.compile(
    r"run|run_dir|resume|outputs|against|.*[._]path|.*_column|data\.sheet|model\.(tagger|.*\.name)"
    r"|.*generalist\.source|judges\.(transformer|language_model)"
)
_HOW_IT_RUNS = ("hydra/launcher", "hydra.launcher.", *NOT_THE_EXPERIMENT)
_LONGEST_NAME = 60
_LABEL = re.compile(r"(?<=[{,])[^\[\]{},:]+(?=:)")
_WORD = re.compile(r"[^\[\]{},:]+")


def as_hydra_expects(arguments: list[str]) -> list[str]:
    is_sweep = bool({"-m", "--multirun"} & set(arguments))
    return [_override(argument, is_sweep) for argument in arguments]


def swept_keys(arguments: list[str]) -> set[str]:
    given = [each for each in arguments if _is_override(each)]
    parsed = OverridesParser.create().parse_overrides(given)
    return {str(each.input_line).partition("=")[0] for each in parsed if each.is_sweep_override()}


def with_sweep_folder(arguments: list[str]) -> list[str]:
    """`run_dir`, or a folder that the same command gets again, with any values for what it sweeps.

    A preset can make a command a sweep, so every command is given one.
    """
    given = dict(each.split("=", 1) for each in arguments if _is_override(each))
    if not given or "hydra.sweep.dir" in given:
        return arguments
    swept = sorted(swept_keys(arguments))
    fixed = {k: v for k, v in given.items() if k not in swept and not k.startswith(_HOW_IT_RUNS)}
    name = "_".join([given.get("experiment", "sweep")] * ("experiment" not in swept) + swept)
    words = re.sub(r"\W+", "_", name.replace("model.", ""))[:_LONGEST_NAME]
    folder = given.get("run_dir", _quoted(f"runs/{words}-{digest([fixed, swept])[:6]}"))
    at = next(at for at, each in enumerate(arguments) if _is_override(each))
    return [*arguments[:at], f"hydra.sweep.dir={folder}", *arguments[at:]]


def _is_override(argument: str) -> bool:
    return "=" in argument and not argument.startswith("-")


def _override(argument: str, is_sweep: bool) -> str:
    if not _is_override(argument):
        return argument
    key, value = _by_label(*argument.split("=", 1))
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
