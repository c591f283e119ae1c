"""Files of rewrites with a line for each test sentence: references, and systems' outputs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example, text_digest
from sentilab.errors import UserError
from sentilab.files import write_text
from sentilab.tables.reading import open_table

OUTPUT_FILES = {"negative": "0.txt", "positive": "1.txt"}  # by the label of their sources

Rewrites = Mapping[str, str]  # by the id of the source


@dataclass(frozen=True)
class ReferenceFile:
    path: str
    label: str  # of its sources
    paired: bool = False  # whether each line is `source<TAB>rewrite`, in any order
    encoding: str = "utf-8"


def read_references(files: Sequence[ReferenceFile], corpus: Corpus) -> Rewrites:
    rewrites: dict[str, str] = {}
    for file in files:
        path = corpus.locate(file.path)
        rows = [row for row in corpus.all_test if row.label == file.label]
        lines = _fitted(read_lines(path, file.encoding), rows, path)
        if file.paired:
            pairs = (line.partition("\t") for line in lines)
            by_source = {text_digest(source): rewrite for source, _, rewrite in pairs}
            if missing := [row for row in rows if row.digest not in by_source]:
                raise UserError(f"{path} has no rewrite of {missing[0].id}. Restore both files.")
            lines = [by_source[row.digest] for row in rows]
        rewrites |= {row.id: line for row, line in zip(rows, lines, strict=True)}
    return rewrites


def read_outputs(folder: Path, corpus: Corpus) -> Rewrites:
    """The files answer the whole test set, or the part of it that `data.max_eval` leaves."""
    rewrites: dict[str, str] = {}
    for label, name in OUTPUT_FILES.items():
        if not (path := folder / name).is_file():
            raise UserError(
                f"There is no file {path}. It should hold a rewrite of each {label} test sentence."
            )
        lines = read_lines(path)
        some, rows = ([r for r in s if r.label == label] for s in (corpus.test, corpus.all_test))
        rows = some if len(lines) == len(some) else rows
        rewrites |= {r.id: line for r, line in zip(rows, _fitted(lines, rows, path), strict=True)}
    return rewrites


def write_outputs(folder: Path, rows: Sequence[Example], rewrites: Rewrites) -> None:
    for label, name in OUTPUT_FILES.items():
        lines = (" ".join(rewrites[row.id].splitlines()) for row in rows if row.label == label)
        write_text(folder / name, "".join(f"{line}\n" for line in lines))


def read_lines(path: Path, encoding: str | None = None) -> list[str]:
    with open_table(path, format="lines", encoding=encoding) as table:
        return [row["text"] for _, row in table.rows]


def _fitted(lines: list[str], rows: Sequence[Example], path: Path) -> list[str]:
    """A blank line is an empty rewrite, unless it comes after the last one."""
    if len(lines) < len(rows) or any(map(str.strip, lines[len(rows) :])):
        source = rows[0].id.rpartition(":")[0] if rows else "the data"
        raise UserError(
            f"{path} has {len(lines):,} lines, for {len(rows):,} test sentences from {source}. "
            "Give one line for each, in their order, and a blank line where there is no rewrite."
        )
    return lines[: len(rows)]
