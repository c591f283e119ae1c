"""Record a preset's runs in results/, and write the tables in docs/results.md from there.

python -m scripts.results                     # the tables only
python -m scripts.results NAME RUN [RUN ...]  # record the runs of one preset, then the tables
"""

import json
import re
import sys
from pathlib import Path
from statistics import mean

import torch

from sentilab.files import write_json, write_text
from sentilab.runs import Run
from sentilab.scoring.classification import wilson_interval
from sentilab.settings import Config

RESULTS = Path("results")
PAGE = Path("docs/results.md")


def machine() -> str:
    if torch.cuda.is_available():
        return torch.cuda.get_device_name()
    cpu = torch.cpu.get_capabilities()
    extras = " with AVX-512 BF16" if cpu.get("avx512_bf16") else ""
    return f"{cpu['num_physical_cores']} cores of an {cpu['cpu_name']}{extras}"


def record(name: str, runs: list[Run]) -> None:
    def summary(run: Run) -> Config:
        facts = {key: run.manifest[key] for key in ("seconds", "trained_with", "dropped_rows")}
        return {"seed": run.config["seed"], **facts, "metrics": run.metrics}

    generalist = runs[0].generalist
    result = {
        "hardware": machine(),
        **{key: runs[0].manifest[key] for key in ("backbone", "libraries")},
        "generalist": generalist and summary(generalist),
        "runs": [summary(run) for run in runs],
    }
    write_json(RESULTS / f"{name}.json", result)


def accuracy_table(results: dict[str, Config]) -> str:
    rows = []
    for name, result in results.items():
        metrics = [run["metrics"] for run in result["runs"]]
        accuracy, count = mean(m["test/accuracy"] for m in metrics), metrics[0]["test/rows"]
        low, high = wilson_interval(accuracy, count)
        seeds = ", ".join(f"{m['test/accuracy']:.3f}" for m in metrics)
        generalist = result["generalist"]
        rows.append(
            [
                f"`{name}`",
                f"**{accuracy:.3f}**" + (f" (seeds: {seeds})" if len(metrics) > 1 else ""),
                f"{low:.3f}-{high:.3f}",
                f"{count:,}",
                f"{mean(m['val/accuracy'] for m in metrics):.3f}",
                f"{generalist['seconds'] / 60:.0f}" if generalist else "",
                f"{mean(run['seconds'] for run in result['runs']) / 60:.0f}",
            ]
        )
    header = ["preset", "test accuracy", "95% interval", "test rows", "validation accuracy"]
    return _markdown([*header, "generalist, minutes", "run, minutes"], rows)


def speed_table(speed: Config) -> str:
    rows = []
    for corpus, results in speed["corpora"].items():
        peers = [name for name in results if name.startswith("PEFT")]
        for name, result in results.items():
            rate = result["rows_per_second"]
            ratios = [f"{rate / results[peer]['rows_per_second']:.1f}x" for peer in peers]
            rows.append([corpus, name, f"{rate:.1f}", *ratios, f"{result['peak_gb']:.1f}"])
    return _markdown(["corpus", "", "rows/s", *(f"to {peer}" for peer in peers), "peak GB"], rows)


def _markdown(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def page_with_tables(page: str, folder: Path) -> str:
    results = {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
    tables = {"speed": speed_table(results.pop("speed")), "accuracy": accuracy_table(results)}
    between_markers = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- /\2 -->)", re.DOTALL)
    return between_markers.sub(lambda found: f"{found[1]}{tables[found[2]]}\n{found[3]}", page)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        record(sys.argv[1], [Run.open(folder) for folder in sys.argv[2:]])
    write_text(PAGE, page_with_tables(PAGE.read_text(encoding="utf-8"), RESULTS))
