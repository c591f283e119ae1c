"""What a loaded classifier and a loaded rewriter share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch

from sentilab.assembly import load_method
from sentilab.errors import UserError
from sentilab.lightning_modules.method import Method
from sentilab.networks.linear import for_prediction
from sentilab.runs import Run

OneOrEach = str | Iterable[str | None] | None


def method_on_device(run_dir: str | Path, device: str | None, **dials: Any) -> Method:
    method = load_method(Run.open(run_dir), **dials)
    device = device or ("cuda" if torch.cuda.is_available() else "cpu")
    try:
        torch.empty(0, device=device)
    except (RuntimeError, AssertionError) as error:
        raise UserError(f"This machine has no device {device}. Try cpu.") from error
    return for_prediction(method).to(device)


def checked_texts(texts: Iterable[str], verb: str) -> list[str]:
    if isinstance(texts, str):
        raise UserError(f"{verb} takes a list of texts. For one text, write {verb}([text]).")
    return _strings(texts, "text", optional=False)


def _strings(values: Iterable[object], name: str, optional: bool) -> list[Any]:
    values = list(values)
    for position, value in enumerate(values):
        if not isinstance(value, str) and not (optional and value is None):
            raise UserError(
                f"The {name} at {position} is {value!r}. Every {name} must be a string."
            )
    return values


def for_each(given: OneOrEach, name: str, count: int) -> list[str | None]:
    if given is None or isinstance(given, str):
        return [given] * count
    if len(values := _strings(given, name, optional=True)) != count:
        raise UserError(f"There are {count} texts and {len(values)} {name}s. Give one each.")
    return values
