"""What a command shows when it ends."""

from rich.console import Console
from rich.table import Table

import sentilab
from sentilab.runs import Run

_SPLITS = {"val": "validation", "test": "test"}


def show_run(run: Run) -> None:
    show_metrics(run)
    console = _console()
    if texts := run.config["data"].get("try_on"):
        table = Table("new sentence", "prediction", "score")
        for result in sentilab.load(run.folder).predict(texts):
            table.add_row(result.text, result.label, f"{max(result.scores.values()):.2f}")
        console.print(table)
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
    console.print(f"Saved in {run}", soft_wrap=True)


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
