"""Bootstrap intervals and paired tests, for any score that is a function of summed statistics."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000

Statistics = Mapping[str, NDArray[Any]]  # each with a row for each sentence
Summary = Callable[[Statistics], dict[str, float]]  # from the rows' sums to scores


def summed(statistics: Statistics) -> Statistics:
    return {name: column.sum(0) for name, column in statistics.items()}


def with_intervals(statistics: Statistics, summary: Summary) -> dict[str, float]:
    """Each score, with the ends of its 95% interval under `NAME_low` and `NAME_high`."""
    draws = _resampled(statistics, summary)
    scores: dict[str, float] = {}
    for name, score in summary(summed(statistics)).items():
        scores |= _interval(name, score, draws[name])
    return scores


def paired_test(first: Statistics, second: Statistics, summary: Summary) -> dict[str, float]:
    """Each score of `first` minus that of `second`, with its interval and a two-sided `NAME_p`."""
    draws, others = _resampled(first, summary), _resampled(second, summary)
    rivals = summary(summed(second))
    scores: dict[str, float] = {}
    for name, score in summary(summed(first)).items():
        lead, leads = score - rivals[name], draws[name] - others[name]
        # Moved to a lead of zero, how often is a resample's lead as large as the real one?
        as_large = np.count_nonzero(np.abs(leads - lead) >= abs(lead))
        scores |= _interval(name, lead, leads) | {f"{name}_p": (as_large + 1) / (RESAMPLES + 1)}
    return scores


def _resampled(statistics: Statistics, summary: Summary) -> dict[str, NDArray[np.float64]]:
    """The draws depend on the number of rows alone, which pairs two systems' resamples."""
    chance = np.random.default_rng(0)
    columns = {name: column.astype(float) for name, column in statistics.items()}
    rows = len(next(iter(columns.values())))
    scores = []
    for _ in range(RESAMPLES):
        weights = np.bincount(chance.integers(rows, size=rows), minlength=rows).astype(float)
        scores.append(summary({name: weights @ column for name, column in columns.items()}))
    return {name: np.array([each[name] for each in scores]) for name in scores[0]}


def _interval(name: str, score: float, draws: NDArray[np.float64]) -> dict[str, float]:
    low, high = np.percentile(draws, [2.5, 97.5]).tolist()
    return {name: float(score), f"{name}_low": low, f"{name}_high": high}
