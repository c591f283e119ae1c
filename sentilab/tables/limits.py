"""What a file may hold: far above real use, and below what would exhaust a machine."""

from collections.abc import Iterator
from typing import TextIO
from zipfile import ZipFile

from sentilab.errors import UserError

MAX_ROW_CHARACTERS = 1_000_000
MAX_EXPANDED_BYTES = 2**30
MAX_EXPANSION = 200
_ALWAYS_FINE_BYTES = 2**24


def bounded_lines(file: TextIO, name: str) -> Iterator[str]:
    """Lines with their ends. One that is too long is refused before it is all in memory."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
        check_row(len(line), name, number)
        yield line


def check_row(characters: int, name: str, line: int) -> None:
    if characters > MAX_ROW_CHARACTERS:
        raise UserError(
            f"The row at line {line} of {name} has over {MAX_ROW_CHARACTERS:,} characters. "
            "Shorten it, or close a quotation mark that it leaves open."
        )


def check_archive(archive: ZipFile, name: str) -> None:
    """By the declared sizes, beyond which `zipfile` never reads."""
    expanded = sum(member.file_size for member in archive.infolist())
    packed = sum(member.compress_size for member in archive.infolist())
    if expanded > min(MAX_EXPANDED_BYTES, max(_ALWAYS_FINE_BYTES, MAX_EXPANSION * packed)):
        raise UserError(
            f"{name} expands to {expanded:,} bytes, which is over 1 GiB or {MAX_EXPANSION} times "
            "its size. If it is a real table, save it as CSV."
        )
