"""What a command shows when it ends."""

import re
from typing import Any

from rich.console import Console
from rich.table import Table

from sentilab.predictor import Predictor
from sentilab.rewording import Reworder
from sentilab.runs import Run
from sentilab.text.polarity import OPPOSITE

_SPLITS = {"val": "validation", "test": "test"}


def show_run(run: Run) -> None:
    show_metrics(run)
    console = _console()
    if rows := run.config["data"].get("try_on"):
        console.print(_reworded(run, rows) if run.rewrites else _tried(run, rows))
    console.print(run.usage, soft_wrap=True)


def show_metrics(run: Run) -> None:
    metrics, console = run.metrics, _console()
    if run.rewrites:
        console.print(_transfer_scores(metrics))
        console.print(f"Signature: {run.manifest['signature']}", soft_wrap=True)
    else:
        console.print(_scores(metrics))
    if run.confusion.exists():
        console.print(_confusion(run.read(run.confusion.name)))
    console.print(f"Saved in {run}", soft_wrap=True)


def _scores(metrics: dict[str, float]) -> Table:
    splits = [split for split in _SPLITS if any(key.startswith(f"{split}/") for key in metrics)]
    table = Table("", *(_SPLITS[split] for split in splits))
    for name in dict.fromkeys(key.partition("/")[2] for key in metrics):
        if not name.endswith(("_low", "_high")):
            shown = f"{name} (95% interval)" if f"test/{name}_low" in metrics else name
            table.add_row(shown, *(_cell(metrics, f"{split}/{name}") for split in splits))
    return table


def _transfer_scores(metrics: dict[str, float]) -> Table:
    compared = "test/lead/joint" in metrics
    sides = ["lead", "p"] if compared else [f"to {target}" for target in OPPOSITE]
    table = Table("", "test (95% interval)", *sides)
    for name in (key.removeprefix("test/") for key in metrics):
        if "/" not in name and not re.search(r"_(low|high|\d)$", name):
            keys = [f"test/to_{target}/{name}" for target in OPPOSITE]
            keys = [f"test/lead/{name}", f"test/lead/{name}_p"] if compared else keys
            shown = (_number(metrics[key]) if key in metrics else "" for key in keys)
            table.add_row(name, _cell(metrics, f"test/{name}"), *shown)
    return table


def _confusion(counts: dict[str, dict[str, int]]) -> Table:
    table = Table("test label \\ predicted", *counts)
    for label, predicted in counts.items():
        table.add_row(label, *(f"{count:,}" for count in predicted.values()))
    return table


def _tried(run: Run, rows: list[Any]) -> Table:
    """`rows` are sentences, or each a `text` with its `aspect`."""
    predictor = Predictor(run.folder)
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


def _reworded(run: Run, texts: list[str]) -> Table:
    reworder = Reworder(run.folder)
    table = Table("new sentence", *(f"to {target}" for target in OPPOSITE))
    for text in texts:
        table.add_row(text, *(r.output for r in reworder.rewrite([text] * 2, list(OPPOSITE))))
    return table


def _number(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.3f}" if abs(value) < 10 else f"{value:.1f}"


def _cell(metrics: dict[str, float], key: str) -> str:
    if key not in metrics:
        return ""
    if f"{key}_low" not in metrics:
        return _number(metrics[key])
    score, low, high = (_number(metrics[key + end]) for end in ("", "_low", "_high"))
    return f"{score} ({low}-{high})"


def _console() -> Console:
    return Console(markup=False, emoji=False, highlight=False)  # users' text stays text
