"""`sentilab predict`: one output row for each line of text."""

import argparse
import csv
import io
import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

import sentilab
from sentilab.errors import UserError
from sentilab.files import atomic

log = logging.getLogger(__name__)

_LINES_AT_ONCE = 1024  # enough to sort by length, few enough to keep memory flat
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_TABLES = (*_DELIMITERS, ".jsonl", ".json", ".xlsx", ".xls")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t")

Write = Callable[[dict[str, Any]], object]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sentilab predict", description="Label each line of FILE.")
    parser.add_argument("run", metavar="RUN", help="the folder of a finished run")
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="default: stdin")
    parser.add_argument(
        "-o", "--output", type=Path, help=".jsonl, .csv or .tsv (default: JSON Lines on stdout)"
    )
    parser.add_argument("--domain", help="the prompt to use (default: the mean of all of them)")
    parser.add_argument("--encoding", default="utf-8-sig", help="FILE's (default: UTF-8)")
    parser.add_argument("--device", help="such as cpu or cuda:1 (default: a GPU if there is one)")
    return parser


def main(arguments: list[str]) -> None:
    options = _parser().parse_intermixed_args(arguments)
    _check_paths(options.file, options.output)
    with _lines(options.file, options.encoding) as lines:
        predictor = sentilab.load(options.run, options.device)
        columns = ["text", "prediction", *(f"score_{label}" for label in predictor.labels)]
        at_once = 1 if lines.isatty() else _LINES_AT_ONCE
        cut = 0
        with _writer(options.output, columns) as write:
            while texts := [line.removesuffix("\n") for line in islice(lines, at_once)]:
                for result in predictor.predict(texts, options.domain):
                    values = [result.text, result.label, *map(result.scores.get, predictor.labels)]
                    write(dict(zip(columns, values, strict=True)))
                    cut += result.cut
    if cut:
        log.warning("%d texts were longer than the model reads, and were cut.", cut)


def _check_paths(file: Path | None, output: Path | None) -> None:
    if file and file.suffix.lower() in _TABLES:
        raise UserError(f"{file} is a table. Save its texts as a .txt file, one on each line.")
    if output and output.suffix.lower() not in (".jsonl", *_DELIMITERS):
        raise UserError(f"{output} must end in .jsonl, .csv or .tsv.")
    if file and output and output.exists() and output.samefile(file):
        raise UserError(f"{output} is the input. Give another name for the output.")


@contextmanager
def _lines(file: Path | None, encoding: str) -> Iterator[TextIO]:
    try:
        "".encode(encoding)
    except LookupError as error:
        raise UserError(f"{encoding} is not an encoding. Try gb18030 or utf-16.") from error
    try:
        with io.TextIOWrapper(file.open("rb") if file else sys.stdin.buffer, encoding) as lines:
            yield lines
    except UnicodeError as error:
        raise UserError(
            f"{file or 'The input'} is not {encoding.removesuffix('-sig')} text. "
            "Name its encoding, as in --encoding gb18030 or --encoding utf-16."
        ) from error


@contextmanager
def _writer(output: Path | None, columns: Sequence[str]) -> Iterator[Write]:
    if output is None:
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # type: ignore[union-attr]
        yield _json_lines(sys.stdout)
        return
    delimiter = _DELIMITERS.get(output.suffix.lower())
    encoding = "utf-8-sig" if delimiter else "utf-8"  # Excel needs the BOM to see UTF-8
    with atomic(output) as draft, draft.open("w", encoding=encoding, newline="") as file:
        yield _table(file, columns, delimiter) if delimiter else _json_lines(file)


def _json_lines(file: TextIO) -> Write:
    return lambda row: file.write(json.dumps(row, ensure_ascii=False) + "\n")


def _table(file: TextIO, columns: Sequence[str], delimiter: str) -> Write:
    def as_text(cell: Any) -> Any:
        """A spreadsheet would run a review that starts like a formula."""
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell

    table = csv.writer(file, delimiter=delimiter)
    table.writerow(columns)
    return lambda row: table.writerow(map(as_text, row.values()))
