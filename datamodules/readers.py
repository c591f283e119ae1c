"""The file formats that corpora come in."""

import csv
import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from sentilab.datamodules.corpus import Corpus, Record
from sentilab.errors import UserError


class Lines(Corpus):
    """One sentence a line. The file gives the label."""

    def read(self, path: Path) -> Iterator[Record]:
        with path.open(encoding="utf-8-sig") as lines:
            for line in lines:
                yield Record(" ".join(line.split()))


class JsonLines(Corpus):
    def __init__(self, *, text_column: str, label_column: str, **settings: Any) -> None:
        super().__init__(**settings)
        self.text_column = text_column
        self.label_column = label_column

    def read(self, path: Path) -> Iterator[Record]:
        with path.open(encoding="utf-8-sig") as lines:
            for row in map(json.loads, filter(str.strip, lines)):
                yield Record(row[self.text_column], str(row[self.label_column]))


class Table(Corpus):
    """CSV or TSV with a header, or a zip archive that holds a CSV of the same name."""

    def __init__(
        self,
        *,
        text_column: str | list[str],
        label_column: str,
        domain_column: str | None = None,
        escaped_line_breaks: bool = False,
        **settings: Any,
    ) -> None:
        """`text_column` may list alternatives; the first that a file has is used."""
        super().__init__(**settings)
        self.text_columns = [text_column] if isinstance(text_column, str) else text_column
        self.label_column = label_column
        self.domain_column = domain_column
        self.escaped_line_breaks = escaped_line_breaks

    def read(self, path: Path) -> Iterator[Record]:
        source = zipfile.Path(path, f"{path.stem}.csv") if path.suffix == ".zip" else path
        with source.open(encoding="utf-8-sig", newline="") as lines:
            if path.suffix == ".tsv":  # where a quotation mark is text, and would swallow rows
                rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            else:
                rows = csv.reader(lines, strict=True)
            rows_with_text = (row for row in rows if any(map(str.strip, row)))
            header = [name.strip().casefold() for name in next(rows_with_text, [])]
            text_at = _column(header, self.text_columns, "text_column", path)
            label_at = _column(header, [self.label_column], "label_column", path)
            domain_at = None
            if self.domain_column:
                domain_at = _column(header, [self.domain_column], "domain_column", path)
            for row in rows_with_text:
                if any(row[len(header) :]):
                    raise csv.Error(f"line {rows.line_num} has more cells than the header")
                row += [""] * (len(header) - len(row))
                text = row[text_at]
                if self.escaped_line_breaks:
                    text = text.replace("\\n", "\n")
                yield Record(text, row[label_at], None if domain_at is None else row[domain_at])


class SemEval(Corpus):
    """SemEval-2014 task 4's XML, with or without `implicit_sentiment`: a row for each aspect."""

    def read(self, path: Path) -> Iterator[Record]:
        try:
            for sentence in ElementTree.parse(path).iter("sentence"):
                for term in sentence.iter("aspectTerm"):
                    yield Record(
                        sentence.findtext("text", ""),
                        term.get("polarity"),
                        aspect=term.get("term"),
                        aspect_at=int(at) if (at := term.get("from")) else None,
                        implicit={"True": True, "False": False}.get(
                            term.get("implicit_sentiment", "")
                        ),
                    )
        except (ElementTree.ParseError, ValueError) as error:
            raise UserError(f"{path} is not SemEval's XML: {error}.") from error


class Bundled(Table):
    """The model-written samples that come with the package."""

    def locate(self, path: str) -> Path:
        return Path(__file__).parent / "samples" / path


class BundledAspects(SemEval):
    locate = Bundled.locate


class Nlpcc(Corpus):
    """`<review>` elements, in files that an XML parser refuses: no root, and bare ampersands."""

    _REVIEW = re.compile(r'<review id="\d+"(?:\s+label="(\d)")?>(.*?)</review>', re.DOTALL)

    def read(self, path: Path) -> Iterator[Record]:
        for label, text in self._REVIEW.findall(path.read_text(encoding="utf-8-sig")):
            yield Record(text, label)


def _column(header: list[str], names: list[str], setting: str, path: Path) -> int:
    for name in names:
        if name.casefold() in header:
            return header.index(name.casefold())
    raise UserError(
        f"{path} has no column {' or '.join(map(repr, names))}; its first row is {header}. "
        f"Name the column with data.{setting}=..."
    )
