"""Write rows as JSON Lines, CSV, TSV or xlsx, so that a text stays the text that it was."""

import csv
import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from sentilab.errors import UserError
from sentilab.files import atomic
lazy from sentilab.tables.workbooks import sheet_writer

SUFFIXES = (".jsonl", ".csv", ".tsv", ".xlsx")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[+-]\d*[.,]?\d+([eE][+-]?\d+)?%?")

Write = Callable[[dict[str, Any]], object]


@contextmanager
def table_writer(path: Path | None, columns: Sequence[str], text_column: str) -> Iterator[Write]:
    """`path` appears whole or not at all. None is JSON Lines on stdout."""
    if path is None:
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)  # type: ignore[union-attr]
        yield _json_lines(sys.stdout)
        return
    suffix = path.suffix.lower()
    with atomic(path) as draft:
        if suffix == ".xlsx":
            with sheet_writer(draft) as write_cells:
                yield _by_column(write_cells, columns)
            return
        encoding = "utf-8" if suffix == ".jsonl" else "utf-8-sig"  # Excel needs the BOM
        with draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as file:
            if suffix == ".jsonl":
                yield _json_lines(file)
            else:
                table = csv.writer(file, delimiter="," if suffix == ".csv" else "\t")
                is_text = [column == text_column for column in columns]
                yield _by_column(
                    lambda row: table.writerow(map(_inert, row, is_text, strict=True)), columns
                )


def _json_lines(file: TextIO) -> Write:
    return lambda row: file.write(json.dumps(row, ensure_ascii=False, default=str) + "\n")


def _by_column(write_cells: Callable[[Sequence[Any]], object], columns: Sequence[str]) -> Write:
    def write(row: dict[str, Any]) -> None:
        if unknown := row.keys() - columns:
            raise UserError(
                f"The key {unknown.pop()!r} first appears far down the input, too late to get a "
                "column. Write .jsonl instead."
            )
        write_cells([_flat(row.get(column)) for column in columns])

    write_cells(columns)
    return write


def _flat(cell: Any) -> Any:
    if isinstance(cell, tuple):
        return ", ".join(cell)
    return json.dumps(cell, ensure_ascii=False) if isinstance(cell, list | dict) else cell


def _inert(cell: Any, is_text: bool) -> Any:
    """A spreadsheet would run a cell that starts like a formula. Other columns' -1 stays -1."""
    is_formula = isinstance(cell, str) and cell.startswith(_FORMULA_STARTS)
    return f"'{cell}" if is_formula and (is_text or not _NUMBER.fullmatch(cell)) else cell
