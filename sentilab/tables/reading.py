"""Open a CSV, TSV, JSON Lines, xlsx or plain text file as a table."""

import io
import json
import logging
import sys
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

from more_itertools import rstrip, spy
lazy import chardet

from sentilab.errors import UserError
from sentilab.tables.columns import USUAL_NAMES, column_key, find_column, unused_name
from sentilab.tables.delimited import separated, tab_separated
from sentilab.tables.limits import bounded_lines, check_archive
lazy from sentilab.tables.workbooks import open_sheets

log = logging.getLogger(__name__)

FORMATS = ("csv", "tsv", "jsonl", "xlsx", "lines")
_OTHER_SUFFIXES = {"json": "jsonl", "ndjson": "jsonl", "xlsm": "xlsx", "zip": "csv", "tab": "tsv"}
_UNREAD_SUFFIXES = ("xls", "ods", "numbers", "parquet", "docx", "pdf", "gz")
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
_SAMPLE_BYTES = 2**20
_HEAD_ROWS = 50  # among which the header is looked for

Cells = Iterator[tuple[int, list[Any]]]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]  # as the file spells it
    rows: Iterator[tuple[int, dict[str, Any]]]  # with their line numbers; empty rows too

    @property
    def columns(self) -> list[str]:
        """The rows' keys: the header, with a name of its own for each column."""
        return _unique(self.header)

    def find(
        self, role: str, wanted: str | None, option: str, taken: Collection[str | None] = ()
    ) -> str | None:
        at = find_column(self.header, role, wanted, self.name, option, taken)
        return None if at is None else self.columns[at]


def cell_text(cell: Any) -> str:
    return "" if cell is None else str(cell)


@contextmanager
def open_table(
    path: Path | None,
    *,
    format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    names: Iterable[str | None] = (),
) -> Iterator[Table]:
    """`path` None is stdin. `names` are columns to expect in the header, beside the usual ones."""
    name = str(path or "The input")
    format = format or _format(path)
    expected = {*chain(*USUAL_NAMES.values()), *(column_key(given) for given in names if given)}
    with ExitStack() as stack:
        file = stack.enter_context(_open(path)) if path else sys.stdin.buffer
        if format == "xlsx":
            yield _sheet(stack.enter_context(open_sheets(file, name)), sheet, expected, name)
        elif format == "jsonl":
            yield _json_table(_lines(file, encoding, name), name)
        else:
            yield _text_table(_lines(file, encoding, name), format, expected, name)


def _format(path: Path | None) -> str | None:
    """None for a text file, which may hold lines or, as Excel saves one, a table."""
    if path is None:
        return "lines"
    suffix = path.suffix.lower().removeprefix(".")
    if suffix in _UNREAD_SUFFIXES:
        raise UserError(f"{path} is in a format that cannot be read. Save it as .xlsx or .csv.")
    return suffix if suffix in FORMATS else _OTHER_SUFFIXES.get(suffix)


def _open(path: Path) -> BinaryIO:
    if path.suffix != ".zip":
        return path.open("rb", buffering=_SAMPLE_BYTES)
    try:
        with zipfile.ZipFile(path) as archive:
            check_archive(archive, str(path))
            return io.BufferedReader(archive.open(f"{path.stem}.csv"), _SAMPLE_BYTES)  # type: ignore[type-var]
    except (zipfile.BadZipFile, KeyError) as error:
        raise UserError(f"{path} is not an archive with {path.stem}.csv. Unpack it.") from error


def _lines(file: Any, encoding: str | None, name: str) -> Iterator[str]:
    if encoding is None:
        sample = file.peek(_SAMPLE_BYTES)
        guess = chardet.detect(sample, max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS)
        encoding = (guess["encoding"] or "ascii").replace("ascii", "utf-8")  # for the rest of it
        if not encoding.lower().startswith("utf"):
            log.info("Reading %s as %s.", name, encoding)
    try:
        lines = bounded_lines(io.TextIOWrapper(file, encoding, newline=""), name)
        if first := next(lines, "").removeprefix("\ufeff"):
            yield first
        yield from lines
    except LookupError as error:
        raise UserError(f"{encoding} is not an encoding. Try gb18030 or utf-16.") from error
    except UnicodeError as error:
        raise UserError(
            f"{name} is not {encoding} text throughout. Save it as UTF-8, or name its encoding: "
            "--encoding gb18030 to predict, data.encoding=gb18030 to train."
        ) from error


def _text_table(lines: Iterator[str], format: str | None, expected: Set[str], name: str) -> Table:
    if format != "lines":
        head, lines = spy(lines, _HEAD_ROWS)
        delimiters = ",;\t" if format == "csv" else "\t,;" if format is None else "\t"
        fits = {d: _find_header(_readable(head, d, name), expected)[0] for d in delimiters}
        delimiter = max(fits, key=fits.__getitem__)
        # A sentence may hold a comma and a word such as "comment", but hardly two such words.
        if format or fits[delimiter] >= ((1, 2) if delimiter == "\t" else (2, 2)):
            return _below_header(_cells(lines, delimiter, name), expected, name, delimiter)
    return Table(name, ["text"], enumerate(({"text": t.rstrip("\r\n")} for t in lines), start=1))


def _cells(lines: Iterable[str], delimiter: str, name: str) -> Cells:
    return tab_separated(lines, name) if delimiter == "\t" else separated(lines, delimiter, name)


def _readable(head: list[str], delimiter: str, name: str) -> list[list[Any]]:
    """The rows before any fault, which the wrong delimiter or the end of `head` may cause."""
    rows = []
    with suppress(UserError):
        for _, cells in _cells(head, delimiter, name):
            rows.append(cells)
    return rows


def _find_header(rows: Sequence[list[Any]], expected: Set[str]) -> tuple[tuple[int, int], int]:
    """How well the best of `rows` fits as a header, and which it is. Above it is only a title."""

    def fit(at: int) -> tuple[int, int]:
        names = [key for cell in rows[at] if (key := column_key(cell_text(cell)))]
        return sum(key in expected for key in names), min(len(names), 2)

    best = max(range(len(rows)), key=fit, default=None)
    return ((0, 0), 0) if best is None else (fit(best), best)


def _below_header(cells: Cells, expected: Set[str], name: str, delimiter: str | None) -> Table:
    head, cells = spy(cells, _HEAD_ROWS)
    _, at = _find_header([row for _, row in head], expected)
    for _ in range(at):
        next(cells)
    header = [cell_text(cell).strip() for cell in next(cells, (0, []))[1]]
    used = max((len(list(rstrip(row, _is_blank))) for _, row in head[at:]), default=0)
    # A sheet's column may have no name. In text, a cell too many is a delimiter left unquoted.
    header = (header if delimiter else header + [""] * used)[:used]
    columns = _unique(header)

    def rows() -> Iterator[tuple[int, dict[str, Any]]]:
        for line, row in cells:
            if not all(map(_is_blank, row[len(columns) :])):
                if not delimiter or len(columns) > 1:
                    raise UserError(
                        f"In {name}, line {line} has more cells than the header has names. "
                        "Name every column, and put a text that holds the delimiter in quotes."
                    )
                row = [delimiter.join(row)]
            yield line, dict(zip(columns, chain(row, [None] * len(columns)), strict=False))

    return Table(name, header, rows())


def _sheet(sheets: dict[str, Cells], title: str | None, expected: Set[str], name: str) -> Table:
    if not sheets or (title and title not in sheets):
        raise UserError(f"{name} has no sheet {title!r}. Choose one of {list(sheets)}.")
    peeked = {each: spy(sheets[each], _HEAD_ROWS) for each in ([title] if title else sheets)}
    fits = {
        each: _find_header([row for _, row in head], expected)[0]
        for each, (head, _) in peeked.items()
    }
    best = [each for each, fit in fits.items() if fit == max(fits.values())]
    if len(best) > 1:
        raise UserError(
            f"{name} has tables on several sheets: {best}. "
            "Choose one: --sheet NAME to predict, data.sheet=NAME to train."
        )
    if len(fits) > 1:
        log.info("Reading the sheet %r of %s.", best[0], name)
    return _below_header(peeked[best[0]][1], expected, name, None)


def _json_table(lines: Iterator[str], name: str) -> Table:
    def parsed(number: int, line: str) -> tuple[int, dict[str, Any]]:
        with suppress(ValueError, RecursionError):
            if isinstance(row := json.loads(line.strip() or "{}"), dict):
                return number, row
        raise UserError(f"Line {number} of {name} is not a JSON object. Write one on each line.")

    head, rows = spy((parsed(*numbered) for numbered in enumerate(lines, start=1)), _HEAD_ROWS)
    return Table(name, list(dict.fromkeys(key for _, row in head for key in row)), rows)


def _unique(header: Sequence[str]) -> list[str]:
    columns: list[str] = []
    for number, name in enumerate(header, start=1):
        columns.append(unused_name(name or f"column_{number}", columns))
    return columns


def _is_blank(cell: Any) -> bool:
    return not cell_text(cell).strip()
