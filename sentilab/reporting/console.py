"""What a command shows when it ends."""

from typing import Any

from rich.console import Console
from rich.table import Table

import sentilab
from sentilab.runs import Run

_SPLITS = {"val": "validation", "test": "test"}


def show_run(run: Run) -> None:
    show_metrics(run)
    console = _console()
    if rows := run.config["data"].get("try_on"):
        console.print(_tried(run, rows))
    console.print(f"Label your own text with: sentilab predict {run} FILE", soft_wrap=True)


def show_metrics(run: Run) -> None:
    metrics = run.metrics
    splits = [split for split in _SPLITS if any(key.startswith(f"{split}/") for key in metrics)]
    table = Table("", *(_SPLITS[split] for split in splits))
    for name in dict.fromkeys(key.partition("/")[2] for key in metrics):
        if not name.endswith(("_low", "_high")):
            shown = f"{name} (95% interval)" if f"test/{name}_low" in metrics else name
            table.add_row(shown, *(_cell(metrics, f"{split}/{name}") for split in splits))
    console = _console()
    console.print(table)
    if run.confusion.exists():
        console.print(_confusion(run.read(run.confusion.name)))
    console.print(f"Saved in {run}", soft_wrap=True)


def _confusion(counts: dict[str, dict[str, int]]) -> Table:
    table = Table("test label \\ predicted", *counts)
    for label, predicted in counts.items():
        table.add_row(label, *(f"{count:,}" for count in predicted.values()))
    return table


def _tried(run: Run, rows: list[Any]) -> Table:
    """`rows` are sentences, or each a `text` with its `aspect`."""
    predictor = sentilab.load(run.folder)
    if not predictor.method.task.aspects:
        table, results = Table("new sentence", "prediction", "score"), predictor.predict(rows)
    else:
        table = Table("new sentence", "aspect", "prediction", "score")
        results = predictor.predict([r["text"] for r in rows], aspect=[r["aspect"] for r in rows])
    for result in results:
        said = f"{result.label} ({', '.join(result.words)})" if result.words else result.label
        aspect = [result.aspect] if result.aspect else []
        table.add_row(result.text, *aspect, said, f"{max(result.scores.values(), default=0):.2f}")
    return table


def _cell(metrics: dict[str, float], key: str) -> str:
    if key not in metrics:
        return ""
    if isinstance(metrics[key], int):
        return f"{metrics[key]:,}"
    if f"{key}_low" not in metrics:
        return f"{metrics[key]:.3f}"
    return f"{metrics[key]:.3f} ({metrics[f'{key}_low']:.3f}-{metrics[f'{key}_high']:.3f})"


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)  # users' text stays text
