"""Writing files so that a crash never leaves half of one."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

DRAFT_PREFIX = ".partial-"


@contextmanager
def atomic(target: Path) -> Iterator[Path]:
    """A path to write a file or folder at. It becomes `target` if the block ends without error."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=DRAFT_PREFIX) as scratch:
        draft = Path(scratch) / target.name
        yield draft
        draft.replace(target)


def remove_drafts(folder: Path) -> None:
    """What a killed process left behind. Call it only where no other process is writing."""
    for draft in list(folder.rglob(f"{DRAFT_PREFIX}*")):
        shutil.rmtree(draft, ignore_errors=True)


def write_text(target: Path, text: str) -> None:
    with atomic(target) as draft:
        draft.write_text(text, encoding="utf-8")


def write_json(target: Path, value: Any) -> None:
    write_text(target, json.dumps(value, ensure_ascii=False, indent=2) + "\n")


def write_json_lines(target: Path, rows: Iterable[Any]) -> None:
    write_text(target, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))


def read_json_lines(path: Path) -> list[Any]:
    return [*map(json.loads, path.read_bytes().splitlines())]


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest(facts: Any) -> str:
    """A short name for JSON values, such as all that a cached file depends on."""
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def link_or_copy(source: str | Path, target: str | Path) -> None:
    """A hard link costs no space and outlives its source, but cannot cross file systems."""
    try:
        os.link(os.path.realpath(source), target)
    except OSError:
        shutil.copyfile(source, target)
