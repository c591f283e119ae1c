"""A report's figures: each group's mean and spread, its lead on a baseline, its relative score."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, stdev

import numpy as np

from sentilab.errors import UserError
from sentilab.reporting.gathering import Result
from sentilab.reporting.grouping import Group, grouped, short, shown
from sentilab.scoring.significance import Statistics, Summary, paired_test, with_intervals

_FOR_EACH_ROW = ("test/joint", "test/flipped", "test/kept", "test/fluent")


@dataclass
class Line:
    group: Group
    mean: float
    spread: float | None  # the runs' standard deviation
    validation: float | None  # the mean of the score that chose their weights
    interval: tuple[float, float] | None = None
    lead: float | None = None
    p: float | None = None
    relative: float | None = None


@dataclass(frozen=True)
class Comparison:
    metric: str
    tests: dict[str, list[Line]]  # by the name of their test set's corpus

    @property
    def lines(self) -> list[Line]:
        return [line for some in self.tests.values() for line in some]


def compare(results: Sequence[Result], metric: str | None, baseline: str | None) -> Comparison:
    tests = grouped(results)
    metric = _metric(results, metric)
    lines = {some[0].results[0].corpus: _lines(some, metric, baseline) for some in tests}
    comparison = Comparison(metric, lines)
    gains = relative_scores([{x.group.name: x.mean for x in some} for some in lines.values()])
    for line in comparison.lines:
        line.relative = gains.get(line.group.name)
    return comparison


def _metric(results: Sequence[Result], name: str | None) -> str:
    name = name or ("joint" if results[0].rewrites else "accuracy")
    name = name if name.startswith(("test/", "val/")) else f"test/{name}"
    for result in results:
        if name not in result.metrics:
            plain = [
                k for k in result.metrics if not k.endswith(("_low", "_high")) and k.count("/") == 1
            ]
            raise UserError(f"{result.run} has no {name}. Choose --metric from: {', '.join(plain)}")
    return name


def _lines(groups: Sequence[Group], metric: str, baseline: str | None) -> list[Line]:
    base = _baseline(groups, baseline) if baseline else groups[0]
    theirs, lines = _by_row(base, metric), []
    for group in groups:
        scores = [result.metrics[metric] for result in group.results]
        spread = stdev(scores) if len(scores) > 1 else None
        lines.append(line := Line(group, mean(scores), spread, _validation(group)))
        if theirs and (own := _by_row(group, metric)):
            ends = with_intervals(*own)
            line.interval = ends["score_low"], ends["score_high"]
            if group is not base:
                test = paired_test(own[0], theirs[0], own[1])
                line.lead, line.p = test["score"], test["score_p"]
    return lines


def _baseline(groups: Sequence[Group], wanted: str) -> Group:
    for group in groups:
        names = {
            f"{name}{shown(value)}"
            for key, value in group.settings.items()
            for name in ("", f"{key}=", f"{short(key, group.settings)}=")
        }
        if {part.strip() for part in wanted.split(",")} <= names:
            return group
    choices = "; ".join(group.name for group in groups)
    raise UserError(f"No row is {wanted}. Choose --baseline from: {choices}")


def _validation(group: Group) -> float | None:
    if "callbacks" not in (config := group.results[0].config):  # an evaluation
        return None
    return mean(r.metrics[config["callbacks"]["selection"]["metric"]] for r in group.results)


def _by_row(group: Group, metric: str) -> tuple[Statistics, Summary] | None:
    """What each test row adds to the group's mean score, for the scores that rows add up to."""
    runs = [result.rows for result in group.results]
    if metric == "test/macro_f1":
        return _f1_by_row(runs)
    if metric in _FOR_EACH_ROW:
        scores = [[row[metric.removeprefix("test/")] for row in rows] for rows in runs]
    elif metric == "test/accuracy" and not group.results[0].rewrites:
        scores = [[row["prediction"] == row["label"] for row in rows] for rows in runs]
    else:
        return None
    return row_means(scores)


def row_means(runs: Sequence[Sequence[float]]) -> tuple[Statistics, Summary]:
    """For a score that is the mean over the rows, from each run's score on each row."""
    columns = {"score": np.mean(runs, axis=0), "rows": np.ones(len(runs[0]))}
    return columns, lambda sums: {"score": float(sums["score"] / sums["rows"])}


def _f1_by_row(runs: Sequence[Sequence[dict]]) -> tuple[Statistics, Summary]:
    labels = sorted(runs[0][0]["scores"])
    true, said = (
        np.array([[row[key] for row in rows] for rows in runs]).T[..., None] == labels
        for key in ("label", "prediction")
    )
    columns = {"right": 2 * (true & said), "seen": true.astype(int) + said}

    def macro_f1(sums: Statistics) -> dict[str, float]:
        right, seen = (sums[name].reshape(-1, len(labels)) for name in columns)
        return {"score": float(((right / seen.clip(1)).sum(1) / (seen > 0).sum(1)).mean())}

    return {name: each.reshape(len(true), -1) for name, each in columns.items()}, macro_f1


def relative_scores(tests: Sequence[Mapping[str, float]]) -> dict[str, float]:
    """MSAPT's: a method's gain over the mean of all on a corpus, averaged over the corpora.

    `tests` has each corpus's scores by method. Only those that have every method count.
    """
    methods = {method for scores in tests for method in scores}
    whole = [s for s in tests if len(s) == len(methods) > 1 and any(s.values())]
    return {m: mean(s[m] / mean(s.values()) - 1 for s in whole) for m in methods if whole}
