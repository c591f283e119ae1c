"""Record a preset's runs in results/, and write the tables in docs/ from there.

python -m scripts.results                     # the tables only
python -m scripts.results NAME RUN [RUN ...]  # record the runs of one preset, then the tables
"""

import json
import re
import sys
from pathlib import Path
from statistics import mean

import torch

from scripts.transfer_tables import leaderboard_tables, plot, rewriter_tables
from sentilab.files import write_json, write_text
from sentilab.reporting.tabulating import markdown
from sentilab.runs import Run
from sentilab.scoring.classification import wilson_interval
from sentilab.settings import Config

RESULTS = Path("results")
SPEED = RESULTS / "speed"
STUDIES = RESULTS / "studies"
LEADERBOARDS = RESULTS / "leaderboards"
PAGES = (Path("docs/results.md"), Path("docs/speed.md"))
_FEW_SHOT = "_few_shot_cpu"
PLOT = Path("docs/leaderboards.png")


def machine() -> str:
    if torch.cuda.is_available():
        return torch.cuda.get_device_name()
    cpu = torch.cpu.get_capabilities()
    extras = " with AVX-512 BF16" if cpu.get("avx512_bf16") else ""
    return f"{cpu['num_physical_cores']} cores of an {cpu['cpu_name']}{extras}"


def record(name: str, runs: list[Run]) -> None:
    def summary(run: Run) -> Config:
        facts = {key: run.manifest[key] for key in ("seconds", "trained_with", "dropped_rows")}
        facts["max_train"] = run.config["data"]["max_train"]
        if stages := run.config["model"].get("stages"):
            facts["stage_seconds"] = sum(run.stage(name).manifest["seconds"] for name in stages)
        if contrast := run.config["model"].get("contrast"):
            facts["contrast"] = contrast
        return {"seed": run.config["seed"], **facts, "metrics": run.metrics}

    generalist = runs[0].generalist
    result = {
        "hardware": machine(),
        **{key: runs[0].manifest[key] for key in ("backbone", "libraries")},
        "signature": runs[0].manifest.get("signature"),
        "generalist": generalist and summary(generalist),
        "runs": [summary(run) for run in runs],
    }
    write_json(RESULTS / f"{name}.json", result)


def accuracy_table(results: dict[str, Config]) -> list[Config]:
    return [
        {
            "preset": f"`{name}`",
            "test accuracy": _share(result, "test/"),
            "test rows": f"{_mean(result, 'test/rows'):,.0f}",
            "validation accuracy": f"{_mean(result, 'val/accuracy'):.3f}",
            "generalist, minutes": _minutes([result["generalist"]]) if result["generalist"] else "",
            "run, minutes": _minutes(result["runs"]),
        }
        for name, result in results.items()
    ]


def aspects_table(results: dict[str, Config]) -> list[Config]:
    return [
        {
            "preset": f"`{name}`" + (f", {part.split('/')[1]}s" if part != "test/" else ""),
            "accuracy": _share(result, part),
            "macro-F1": f"{_mean(result, 'test/macro_f1'):.3f}" if part == "test/" else "",
            "explicit accuracy": f"{_mean(result, f'{part}explicit_accuracy'):.3f}",
            "implicit accuracy": _share(result, f"{part}implicit_"),
            "validation accuracy": f"{_mean(result, 'val' + part[4:] + 'accuracy'):.3f}",
            "rows that selected": f"{_mean(result, 'val/rows'):,.0f}",
            "minutes": _minutes(result["runs"]),
        }
        for name, result in results.items()
        for key in result["runs"][0]["metrics"]
        if (part := key.removesuffix("implicit_rows")) != key and part.startswith("test/")
    ]


def few_shot_table(results: dict[str, Config]) -> list[Config]:
    return [
        {
            "training rows": rows,
            "model": f"`{name.removesuffix(_FEW_SHOT)}`",
            "accuracy": _share(some, "test/"),
            "macro-F1": f"{_mean(some, 'test/macro_f1'):.3f}",
            "implicit accuracy": _share(some, "test/implicit_"),
        }
        for rows in sorted({r["max_train"] for result in results.values() for r in result["runs"]})
        for name, result in results.items()
        for some in [{"runs": [run for run in result["runs"] if run["max_train"] == rows]}]
    ]


def _mean(result: Config, metric: str) -> float:
    return mean(run["metrics"][metric] for run in result["runs"])


def _share(result: Config, prefix: str) -> str:
    accuracy = _mean(result, f"{prefix}accuracy")
    low, high = wilson_interval(accuracy, round(_mean(result, f"{prefix}rows")))
    seeds = [f"{run['metrics'][f'{prefix}accuracy']:.3f}" for run in result["runs"]]
    each = f"; seeds: {', '.join(seeds)}" if len(seeds) > 1 else ""
    return f"**{accuracy:.3f}** ({low:.3f}-{high:.3f}{each})"


def _minutes(runs: list[Config]) -> str:
    return f"{mean(run['seconds'] for run in runs) / 60:.0f}"


def _read(folder: Path) -> dict[str, Config]:
    return {path.stem: json.loads(path.read_bytes()) for path in sorted(folder.glob("*.json"))}


def page_with_tables(page: str, folder: Path) -> str:
    results = _read(folder)
    aspects, rewriters = (
        {name: result for name, result in results.items() if key in result["runs"][0]["metrics"]}
        for key in ("test/implicit_rows", "test/joint")
    )
    tables = {
        "accuracy": accuracy_table(
            {k: v for k, v in results.items() if k not in aspects | rewriters}
        ),
        **rewriter_tables(rewriters),
        "aspects": aspects_table({k: v for k, v in aspects.items() if _FEW_SHOT not in k}),
        "few_shot": few_shot_table({k: v for k, v in aspects.items() if _FEW_SHOT in k}),
    }
    for ready in (SPEED, STUDIES):
        tables |= {name: each["table"] for name, each in _read(folder / ready.name).items()}
    for name, board in _read(folder / LEADERBOARDS.name).items():
        tables |= leaderboard_tables(name, board)
    between_markers = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- /\2 -->)", re.DOTALL)
    return between_markers.sub(lambda at: f"{at[1]}{markdown(tables[at[2]])}\n{at[3]}", page)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        record(sys.argv[1], [Run.open(folder) for folder in sys.argv[2:]])
    for page in PAGES:
        write_text(page, page_with_tables(page.read_text(encoding="utf-8"), RESULTS))
    if boards := _read(LEADERBOARDS):
        plot(dict(reversed(boards.items())), PLOT)
