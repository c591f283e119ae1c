"""Find the settings in which runs differ, and put each run with its repeats."""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from more_itertools import map_reduce

from sentilab.errors import UserError
from sentilab.reporting.gathering import Result
from sentilab.settings import Config

_FIRST = ("model.name", "data.name", "model.backbone.name")  # other settings follow from these


class Group(NamedTuple):
    settings: Config  # those that vary in the report
    results: list[Result]

    @property
    def name(self) -> str:
        said = [f"{short(key, self.settings)}={shown(v)}" for key, v in self.settings.items()]
        return ", ".join(said) or str(self.results[0].settings["model.name"])


def grouped(results: Sequence[Result]) -> list[list[Group]]:
    """For each test set, its groups in the order of their settings."""
    _check_comparable(results)
    keys = _varied(results)
    return [
        [
            Group({key: some[0].settings.get(key) for key in keys}, some)
            for _, some in sorted(map_reduce(alike, lambda one: _values(one, keys)).items())
        ]
        for alike in map_reduce(results, lambda result: result.test_set).values()
    ]


def shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def in_order(value: Any) -> tuple[bool, float, str]:
    """A key that sorts numbers first, by their size."""
    return (False, value, "") if type(value) in (int, float) else (True, 0, shown(value))


def short(key: str, among: Config) -> str:
    """A setting's last word, or the one before `name`, unless another setting has the same."""

    def last(name: str) -> str:
        return name.removesuffix(".name").rpartition(".")[2]

    return last(key) if [*map(last, among)].count(last(key)) == 1 else key


def _varied(results: Sequence[Result]) -> list[str]:
    """A setting is left out if those before it tell the same runs apart."""

    def groups(keys: Sequence[str]) -> int:
        return len({(result.test_set, _values(result, keys)) for result in results})

    keys: list[str] = []
    for key in dict.fromkeys([*_FIRST, *(key for result in results for key in result.settings)]):
        if groups([*keys, key]) > groups(keys):
            keys.append(key)
    if "model.name" not in keys and len({r.settings["model.name"] for r in results}) > 1:
        keys.insert(0, "model.name")
    return keys


def _values(result: Result, keys: Sequence[str]) -> tuple[tuple[bool, float, str], ...]:
    return tuple(in_order(result.settings.get(key)) for key in keys)


def _check_comparable(results: Sequence[Result]) -> None:
    rules: list[tuple[Callable[[Result], Any], Callable[[Result], Any], str]] = [
        (lambda _: None, lambda r: r.rewrites, "one rewrites text and the other labels it"),
        (lambda r: r.corpus, lambda r: r.test_set, "they were tested on different rows"),
        (lambda r: r.test_set, lambda r: r.signature, "their scores' signatures differ"),
    ]
    for scope, fact, reason in rules:
        for first, *others in map_reduce(results, scope).values():
            if odd := next((other for other in others if fact(other) != fact(first)), None):
                raise UserError(
                    f"{first.run} and {odd.run} cannot be compared: {reason}. "
                    "Report on them apart, or test both alike with `sentilab evaluate`."
                )
