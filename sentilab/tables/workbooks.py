"""Excel workbooks."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile
from zlib import error as ZlibError

lazy import openpyxl
lazy from openpyxl.cell import WriteOnlyCell
lazy from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
lazy from openpyxl.utils.escape import unescape

from sentilab.errors import UserError
from sentilab.tables.limits import check_archive, check_row

_EXCEL_ROWS = 1_048_576
_EXCEL_CELL_CHARACTERS = 32_767
# With defusedxml installed, openpyxl raises a ValueError for XML that defines entities.
_UNREADABLE = (BadZipFile, KeyError, ParseError, ValueError, ZlibError)

Rows = Iterator[tuple[int, list[Any]]]


@contextmanager
def open_sheets(file: BinaryIO, name: str) -> Iterator[dict[str, Rows]]:
    """The numbered rows of each visible sheet, by its title."""
    with _refusing_damage(name):
        check_archive(ZipFile(file), name)
        values = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        formulas = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    with closing(values), closing(formulas):
        visible = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
        yield {title: _rows(values[title], formulas[title], name) for title in visible}


def _rows(values: Any, formulas: Any, name: str) -> Rows:
    """Down to the last that holds something: the empty rows below it are only formatting."""
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # some programs declare a size that would hide rows
    last = 0
    with _refusing_damage(name):
        for number, pair in enumerate(zip(values.rows, formulas.rows, strict=True), start=1):
            if number > _EXCEL_ROWS:
                raise ValueError("it has more rows than a sheet can")
            cells = list(map(_value, *pair, strict=False))
            check_row(sum(len(cell) for cell in cells if isinstance(cell, str)), name, number)
            if any(cell is not None for cell in cells):
                yield from ((empty, []) for empty in range(last + 1, number))
                yield (last := number), cells


def _value(computed: Any, typed: Any) -> Any:
    """A formula that was never computed is a text starting with `=`, as scripts write those."""
    value = typed.value if computed.value is None and computed.data_type == "n" else computed.value
    return unescape(value) if isinstance(value, str) else value


@contextmanager
def _refusing_damage(name: str) -> Iterator[None]:
    try:
        yield
    except _UNREADABLE as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise UserError(
            f"{name} cannot be read as an .xlsx workbook ({cause}).\n"
            "Save it again, without a password, as .xlsx or .csv."
        ) from error


@contextmanager
def sheet_writer(path: Path) -> Iterator[Callable[[Sequence[Any]], None]]:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("predictions")
    written = 0

    def as_text(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        text = ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
        if len(text) > _EXCEL_CELL_CHARACTERS:
            raise UserError(
                f"Row {written} has a text of over {_EXCEL_CELL_CHARACTERS:,} characters, which "
                "Excel would cut. Write .csv or .jsonl instead."
            )
        cell = WriteOnlyCell(sheet, text.encode(errors="replace").decode())
        cell.data_type = "s"  # never a formula
        return cell

    def write(cells: Sequence[Any]) -> None:
        nonlocal written
        if (written := written + 1) > _EXCEL_ROWS:
            raise UserError(f"A sheet holds {_EXCEL_ROWS:,} rows. Write .csv or .jsonl instead.")
        sheet.append(list(map(as_text, cells)))

    try:
        yield write
    except BaseException:
        sheet.close()
        raise
    book.save(path)
