"""The run folder. Its layout is described in docs/runs.md."""

import json
import platform
import shlex
import shutil
from collections.abc import Iterable
from datetime import datetime
from importlib.metadata import version
from itertools import count
from pathlib import Path
from typing import Any, Self

import yaml

from sentilab.errors import UserError
from sentilab.files import DRAFT_PREFIX, atomic, link_or_copy, sha256, write_json, write_text
from sentilab.settings import Config

FORMAT_VERSION = 1
_LIBRARIES = ("sentilab", "torch", "pytorch-lightning", "transformers", "hydra-core")
# What neither prediction nor a run that starts from this one needs.
NOT_THE_MODEL = shutil.ignore_patterns(
    ".*", "checkpoints", "logs", "wandb", "predictions.jsonl", "outputs"
)


class Run:
    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.weights = self.folder / "weights.safetensors"
        self.backbone = self.folder / "backbone"
        self.predictions = self.folder / "predictions.jsonl"
        self.outputs = self.folder / "outputs"
        self.samples = self.folder / "logs" / "samples.jsonl"
        self.confusion = self.folder / "confusion.json"
        self.checkpoints = self.folder / "checkpoints"
        self.last_checkpoint = self.checkpoints / "last.ckpt"
        self.best_weights = self.checkpoints / "best.safetensors"

    def __str__(self) -> str:
        """The path, ready to be pasted into a command."""
        here = Path.cwd()
        path = self.folder.relative_to(here) if self.folder.is_relative_to(here) else self.folder
        return shlex.quote(str(path))

    @classmethod
    def create(cls, folder: str | Path, config: Config) -> Self:
        run = cls(folder)
        run.check_unused()
        text = yaml.safe_dump(config, allow_unicode=True, sort_keys=False)
        write_text(run.folder / "config.yaml", text)
        run._start_manifest()
        return run

    def _start_manifest(self) -> None:
        libraries = {name: version(name) for name in _LIBRARIES}
        libraries["python"] = platform.python_version()
        write_json(
            self.folder / "manifest.json", {"format": FORMAT_VERSION, "libraries": libraries}
        )

    @classmethod
    def open(cls, folder: str | Path, *, finished: bool = True) -> Self:
        run = cls(folder)
        if not run.exists:
            raise UserError(f"{run} is not a run folder: it has no config.yaml. Check the path.")
        if not finished and run._contents() == ["config.yaml"]:  # killed while it was created
            run._start_manifest()
        run.check_format()
        if "evaluated" in run.config:
            raise UserError(
                f"{run} holds no model: it is an evaluation of {run.config['evaluated']}."
            )
        if finished and not run.finished:
            raise UserError(f"{run} has not finished. Go on with: sentilab train resume={run}")
        return run

    def check_format(self) -> None:
        if self.manifest.get("format", 0) > FORMAT_VERSION:
            raise UserError(f"{self} was saved by a newer sentilab. Upgrade to open it.")

    def check_unused(self) -> None:
        if self.folder.exists() and (self.folder.is_file() or self._contents()):
            cure = f", or go on with resume={self}" if self.exists else ""
            raise UserError(f"{self} is in use, and is never overwritten. Give a new run_dir{cure}")

    def _contents(self) -> list[str]:
        return [p.name for p in self.folder.iterdir() if not p.name.startswith(DRAFT_PREFIX)]

    @property
    def exists(self) -> bool:
        return (self.folder / "config.yaml").is_file()

    @property
    def finished(self) -> bool:
        return (self.folder / "metrics.json").exists()

    @property
    def config(self) -> Config:
        return self.read("config.yaml")

    @property
    def manifest(self) -> dict[str, Any]:
        return self.read("manifest.json")

    @property
    def metrics(self) -> dict[str, float]:
        return self.read("metrics.json")

    @property
    def rewrites(self) -> bool:
        return "judges" in self.config

    @property
    def usage(self) -> str:
        if self.rewrites:
            return f"Rewrite your own text with: sentilab predict {self} FILE --target positive"
        return f"Label your own text with: sentilab predict {self} FILE"

    @property
    def generalist(self) -> Run | None:
        run = Run(self.folder / "generalist")
        return run if run.folder.exists() else None

    def stage(self, name: str) -> Run:
        return Run(self.folder / f"stage_{name}")

    def pretrained(self, role: str) -> Path:
        return self.folder / f"pretrained_{role}"

    def read(self, name: str) -> Any:
        parse = yaml.safe_load if name.endswith(".yaml") else json.loads
        try:
            if not isinstance(content := parse((self.folder / name).read_bytes()), dict):
                raise ValueError("it is not a mapping")
        except (OSError, ValueError, yaml.YAMLError) as error:
            raise self.damaged(name) from error
        return content

    def damaged(self, name: str) -> UserError:
        return UserError(f"{name} in {self} is missing or damaged. Restore it, or train again.")

    def note(self, **facts: Any) -> None:
        write_json(self.folder / "manifest.json", self.manifest | facts)

    def finish(self, metrics: dict[str, float]) -> None:
        write_json(self.folder / "metrics.json", metrics)
        self.best_weights.unlink(missing_ok=True)

    def save_seen(self, digests: Iterable[str]) -> None:
        write_json(self.folder / "seen.json", {"digests": sorted(set(digests))})

    def seen(self) -> set[str]:
        """The digests of the texts that this run, or its generalist, was trained on."""
        own = set(self.read("seen.json")["digests"])
        return own | self.generalist.seen() if self.generalist else own

    def link_stage(self, source: Run, name: str) -> None:
        """With its curves, and without the earlier stages, which this run holds already."""
        ignore = shutil.ignore_patterns(".*", "checkpoints", "stage_*")
        self.link(source.folder, self.stage(name).folder.name, ignore)

    def link(self, source: Path, name: str, ignore: Any = NOT_THE_MODEL) -> None:
        """Keep the folder `source` inside this run, and record its weights' checksums."""
        with atomic(self.folder / name) as draft:
            shutil.copytree(source, draft, ignore=ignore, copy_function=link_or_copy)
            weights = [path for path in draft.rglob("*") if path.suffix in (".safetensors", ".bin")]
            checksums = {
                path.relative_to(draft.parent).as_posix(): sha256(path) for path in weights
            }
            self.note(linked_weights=self.manifest.get("linked_weights", {}) | checksums)

    def check_linked_weights(self) -> None:
        for name, checksum in self.manifest.get("linked_weights", {}).items():
            if not (self.folder / name).exists() or sha256(self.folder / name) != checksum:
                raise UserError(
                    f"{name} in {self} is missing, or is not what this run was trained on. "
                    "Restore it, or train again."
                )


def new_folder(label: str) -> Path:
    """An empty folder under `runs/` that no other job has."""
    stem = f"{datetime.now():%Y-%m-%d_%H%M%S}_{label}"
    for attempt in count():
        folder = Path("runs", f"{stem}_{attempt}" if attempt else stem)
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            continue
        break
    return folder
