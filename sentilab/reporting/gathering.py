"""Find the runs that a report is about, and read what they saved."""

import csv
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from more_itertools import unique_everseen

from sentilab.errors import UserError
from sentilab.files import digest, read_json_lines
from sentilab.runs import Run
from sentilab.settings import Config, flattened
from sentilab.sweeps import FAILED, NOT_THE_EXPERIMENT

# Runs that differ only in these are repeats.
_NO_SETTINGS = ("seed", "data.sample_seed", "evaluated", "against", *NOT_THE_EXPERIMENT)


class Result:
    def __init__(self, run: Run) -> None:
        run.check_format()
        self.run, self.config, self.metrics = run, run.config, run.metrics
        self.rewrites = run.rewrites
        self.signature = run.manifest.get("signature")
        data = self.config["data"]
        self.corpus = str(data.get("path") if data["name"] == "file" else data["name"])
        flat = flattened(self.config)
        self.settings: Config = {"model.name": self.config.get("evaluated")} | {
            key: value for key, value in flat.items() if not key.startswith(_NO_SETTINGS)
        }

    @cached_property
    def rows(self) -> list[Config]:
        try:
            return read_json_lines(self.run.predictions)
        except (OSError, ValueError) as error:
            raise UserError(
                f"{self.run.predictions.name} in {self.run} is missing or damaged. "
                f"Report on the results of: sentilab evaluate run={self.run}"
            ) from error

    @cached_property
    def test_set(self) -> str:
        asked = ("text", "aspect", "label", "target")
        return digest([[row.get(key) for key in asked] for row in self.rows])

    @cached_property
    def curves(self) -> dict[str, dict[int, float]]:
        """Each logged value by step. A resume's take the place of those that it repeats."""
        curves: dict[str, dict[int, float]] = defaultdict(dict)
        logs = self.run.folder.glob("logs/version_*/metrics.csv")
        for path in sorted(logs, key=lambda path: (len(str(path)), path)):
            for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines()):
                for key in filter(row.get, row):
                    curves[key][int(row["step"])] = float(row[key])
        return {key: dict(sorted(values.items())) for key, values in curves.items()}


class Gathered(NamedTuple):
    results: list[Result]
    failures: dict[str, str]  # the causes, by the jobs' folders


def gather(folders: Sequence[Path]) -> Gathered:
    """Each of `folders` is a run, or has runs somewhere under it."""
    results, failures = [], {}
    found = (run for folder in folders for run in _some_runs(folder.expanduser()))
    for run in unique_everseen(found, key=lambda run: run.folder.resolve()):
        note = run.folder.with_name(run.folder.name + FAILED)
        if run.finished:
            results.append(Result(run))
        else:
            cause = note.read_text(encoding="utf-8") if note.exists() else "It has not finished."
            failures[str(run)] = cause.strip()
    if not results:
        causes = "".join(f"\n{job}: {cause}" for job, cause in failures.items())
        raise UserError(f"None of these runs has finished.{causes}")
    return Gathered(results, failures)


def _some_runs(folder: Path) -> list[Run]:
    if not (runs := list(_runs(folder))):
        raise UserError(f"{folder} is no run, and holds none. Check the path.")
    return runs


def _runs(path: Path) -> Iterator[Run]:
    if path.name.endswith(FAILED):
        yield Run(path.with_suffix(""))
    elif Run(path).exists and (path / "manifest.json").exists():
        yield Run(path)
    elif path.is_dir():
        for child in sorted(path.glob("[!.]*")):
            yield from _runs(child)
