"""Lines of delimited text to rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import count

from more_itertools import peekable

from sentilab.errors import UserError
from sentilab.tables.limits import MAX_ROW_CHARACTERS, check_row

Numbered = tuple[int, list[str]]  # the line on which a row starts, and its cells

_INSIDE = r'(?:[^"\t]|"")*+'
_LEFT_OPEN = re.compile(rf'(?:^|\t)"{_INSIDE}\Z')
_STILL_OPEN = re.compile(rf"{_INSIDE}\Z")
_CLOSED = re.compile(rf'{_INSIDE}"(?:\t|[\r\n]*\Z)')
_QUOTED = re.compile(rf'"({_INSIDE})"')
_NEEDS_QUOTES = re.compile(r'[",\r\n]')


def separated(lines: Iterable[str], delimiter: str, name: str) -> Iterator[Numbered]:
    """CSV proper, where a quotation mark that is left open is an error."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_ROW_CHARACTERS))
    start, characters = 1, 0

    def counted() -> Iterator[str]:
        nonlocal characters
        for line in lines:
            characters += len(line)
            check_row(characters, name, start)
            yield line

    reader = csv.reader(counted(), delimiter=delimiter, strict=True)
    try:
        for cells in reader:
            yield start, cells
            start, characters = reader.line_num + 1, 0
    except csv.Error as error:
        raise UserError(
            f"{name} is not a well-formed table at line {start} ({error}). "
            "Check that row's quotation marks."
        ) from error


def tab_separated(lines: Iterable[str], name: str) -> Iterator[Numbered]:
    """Most TSV files quote nothing, and a spreadsheet's quote what CSV would. This reads both.

    Marks count as quoting only around a cell that needs it, or in a file whose first cell has them.
    A quoted cell never holds a tab, so a stray mark cannot swallow the rows below it.
    """
    ahead = peekable(lines)
    quotes_all = ahead.peek("").startswith('"')
    has_columns = False
    start = 1
    for row in ahead:
        has_columns |= "\t" in row
        parts = [row]
        while has_columns and _LEFT_OPEN.search(row) and (more := _lines_to_close(ahead)):
            parts += [next(ahead) for _ in range(more)]
            row = "".join(parts)
            check_row(len(row), name, start)
        yield start, [_unquoted(cell, quotes_all) for cell in row.rstrip("\r\n").split("\t")]
        start += len(parts)


def _lines_to_close(ahead: peekable[str]) -> int:
    characters = 0
    for index in count():
        line = "".join(ahead[index : index + 1])
        characters += len(line)
        if not line or characters > MAX_ROW_CHARACTERS or not _STILL_OPEN.match(line):
            break
    return index + 1 if _CLOSED.match(line) else 0


def _unquoted(cell: str, always: bool) -> str:
    if (quoted := _QUOTED.fullmatch(cell)) and (always or _NEEDS_QUOTES.search(quoted[1])):
        return quoted[1].replace('""', '"')
    return cell
