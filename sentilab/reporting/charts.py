"""A report's plots."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentilab.reporting.comparing import Comparison, Line
from sentilab.reporting.grouping import in_order, shown

_WIDTH, _HEIGHT = 4.8, 3.3  # of one panel, in inches
_MOST_IN_A_LEGEND = 10


def scores(comparison: Comparison, format: str) -> bytes:
    """For each test set: a curve for one varied number, a heat map for two settings, else dots."""
    with _drawing(format, len(comparison.tests), file := io.BytesIO()) as panels:
        for axes, (corpus, lines) in zip(panels, comparison.tests.items(), strict=False):
            settings = lines[0].group.settings
            numbers = all(type(v) in (int, float) for x in lines for v in x.group.settings.values())
            draw = _heat_map if len(settings) == 2 else _dots
            (_curve if len(settings) == 1 and numbers else draw)(axes, lines, comparison.metric)
            axes.set_title(corpus)
    return file.getvalue()


def learning_curves(lines: Sequence[Line], format: str) -> bytes | None:
    """A stroke for each run, in its group's colour. None, if nothing was logged."""
    results = [result for line in lines for result in line.group.results]
    selected = (r.settings.get("callbacks.selection.metric", "") for r in results)
    keys = [
        k for k in dict.fromkeys(["train/loss", *selected]) if any(k in r.curves for r in results)
    ]
    if not keys:
        return None
    with _drawing(format, len(keys), file := io.BytesIO()) as panels:
        for axes, key in zip(panels, keys, strict=False):
            for colour, line in enumerate(lines):
                for at, result in enumerate(line.group.results):
                    curve, label = result.curves.get(key, {}), None if at else line.group.name
                    style = f"C{colour % 10}{'.' if len(curve) < 30 else ''}-"
                    axes.plot([*curve], [*curve.values()], style, label=label, lw=1, alpha=0.8)
            axes.set(xlabel="step", ylabel=key)
        if len(lines) <= _MOST_IN_A_LEGEND:
            panels[0].legend(fontsize="small", frameon=False)
    return file.getvalue()


def _curve(axes: Axes, lines: Sequence[Line], metric: str) -> None:
    [key] = lines[0].group.settings
    values = [line.group.settings[key] for line in lines]
    spreads = [line.spread or 0 for line in lines]
    axes.errorbar(values, [line.mean for line in lines], spreads, fmt="o-", capsize=3)
    if values[0] > 0 and values[-1] / values[0] >= 10:
        axes.set_xscale("log")
    axes.minorticks_off()
    if len(values) <= _MOST_IN_A_LEGEND:
        axes.set_xticks(values, [*map(shown, values)])
    axes.set(xlabel=key, ylabel=metric)


def _heat_map(axes: Axes, lines: Sequence[Line], metric: str) -> None:
    down, across = keys = [*lines[0].group.settings]
    rows, columns = (_levels([line.group.settings[key] for line in lines]) for key in keys)
    grid = np.full((len(rows), len(columns)), np.nan)
    for line in lines:
        row, column = map(shown, line.group.settings.values())
        y, x = rows.index(row), columns.index(column)
        grid[y, x] = line.mean
        backing = {"facecolor": "white", "alpha": 0.8, "linewidth": 0}
        axes.text(x, y, f"{line.mean:.3f}", ha="center", va="center", bbox=backing)
    axes.figure.colorbar(axes.imshow(grid, aspect="auto", origin="lower"), label=metric)
    axes.set_xticks(range(len(columns)), columns)
    axes.set_yticks(range(len(rows)), rows)
    axes.set(xlabel=across, ylabel=down)


def _levels(values: Sequence[object]) -> list[str]:
    return [*dict.fromkeys(map(shown, sorted(values, key=in_order)))]


def _dots(axes: Axes, lines: Sequence[Line], metric: str) -> None:
    spreads = [line.spread or 0 for line in lines]
    axes.errorbar([line.mean for line in lines], range(len(lines)), None, spreads, "o", capsize=3)
    axes.set_yticks(range(len(lines)), [line.group.name.replace(", ", "\n") for line in lines])
    axes.set(xlabel=metric, ylim=(len(lines) - 0.5, -0.5))


@contextmanager
def _drawing(format: str, count: int, file: io.BytesIO) -> Iterator[Sequence[Axes]]:
    # In an SVG, text stays text, for the viewer's fonts. A `$` in a setting is no formula.
    style: dict[Any, Any] = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 9}
    style |= {"axes.spines.top": False, "axes.spines.right": False}
    with rc_context(style), warnings.catch_warnings():
        if format == "svg":
            warnings.filterwarnings("ignore", "Glyph .* missing")
        columns, rows = min(count, 2), (count + 1) // 2
        figure = Figure((_WIDTH * columns, _HEIGHT * rows), layout="constrained")
        yield [figure.add_subplot(rows, columns, at + 1) for at in range(count)]
        figure.savefig(file, format=format, dpi=200)
