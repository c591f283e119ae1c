"""Time sentilab beside its peers. docs/speed.md says how, and what the rows mean."""

import argparse
import json
import os
import tempfile
from fnmatch import fnmatch
from pathlib import Path

lazy import torch

from benchmarks.contests import GROUPS, KINDS
from sentilab.files import write_json
from sentilab.locations import cache_folder
from sentilab.settings import Config
lazy from benchmarks import gpu
lazy from benchmarks.cpu import Bench
lazy from scripts.results import SPEED, machine

ROWS = [f"{model}/{kind}" for group in GROUPS.values() for model in group for kind in KINDS]


def report(group: str, row: Config, save: bool) -> None:
    """A saved row replaces its namesake at once, so that a stopped run loses no other."""
    print(" | ".join(f"{name}: {value}" for name, value in row.items() if value), flush=True)
    if save:
        path = SPEED / f"{group}.json"
        rows = json.loads(path.read_bytes())["table"] if path.exists() else []
        table = [*{each["row"]: each for each in (*rows, row)}.values()]
        if group in GROUPS:
            table.sort(key=lambda each: ROWS.index(each["row"]))
        write_json(path, {"hardware": machine(), "torch": torch.__version__, "table": table})


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    kinds = ", ".join(KINDS)
    usage = f"MODEL, KIND or MODEL/KIND, with the kinds {kinds}; or gpu (default: all)"
    parser.add_argument("rows", nargs="*", default=["*", "gpu"], help=usage)
    parser.add_argument("--save", action="store_true", help="record the rows in results/speed/")
    options = parser.parse_args()

    def named(pattern: str) -> list[str]:
        return [r for r in ROWS if any(fnmatch(part, pattern) for part in (r, *r.split("/")))]

    if unknown := [each for each in options.rows if each != "gpu" and not named(each)]:
        parser.error(f"there is no row {unknown[0]}. Give {usage}")
    wanted = dict.fromkeys(row for each in options.rows for row in named(each))
    with tempfile.TemporaryDirectory() as scratch:
        # A cache of its own, which has the judges and none of the stages that are to be timed.
        (judges := cache_folder().absolute() / "judges").mkdir(parents=True, exist_ok=True)
        Path(scratch, judges.name).symlink_to(judges)
        os.environ["SENTILAB_CACHE"] = scratch
        if "gpu" in options.rows:
            for row in gpu.measure(Path(scratch)):
                report("gpu", row, options.save)
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
        benches: dict[str, Bench] = {}
        for model, kind in (name.split("/") for name in wanted):
            group = next(name for name, models in GROUPS.items() if model in models)
            benches.setdefault(model, Bench(model, GROUPS[group][model], Path(scratch)))
            if row := benches[model].row(kind):
                report(group, row, options.save)


if __name__ == "__main__":
    main()
