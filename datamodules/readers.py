"""The file formats that corpora come in."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from defusedxml import ElementTree

from sentilab.datamodules.corpus import Corpus, Record
from sentilab.errors import UserError
from sentilab.tables.reading import cell_text, open_table


class Lines(Corpus):
    """One sentence a line. The file gives the label."""

    def read(self, path: Path) -> Iterator[Record]:
        with path.open(encoding="utf-8-sig") as lines:
            for line in lines:
                yield Record(" ".join(line.split()))


class Table(Corpus):
    """CSV, TSV, JSON Lines or xlsx, or a zip archive that holds a CSV of the same name."""

    def __init__(
        self,
        *,
        text_column: str,
        label_column: str | None,
        aspect_column: str | None = None,
        domain_column: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        escaped_line_breaks: bool = False,
        **settings: Any,
    ) -> None:
        """A column is a name, or `auto` for a usual one. Without labels, the file holds lines."""
        super().__init__(**settings)
        self.columns = {
            "text": text_column,
            "label": label_column,
            "domain": domain_column,
            "aspect": aspect_column,
        }
        self.encoding = encoding
        self.sheet = sheet
        self.escaped_line_breaks = escaped_line_breaks

    def read(self, path: Path) -> Iterator[Record]:
        with open_table(
            path,
            format=None if self.columns["label"] else "lines",
            encoding=self.encoding,
            sheet=self.sheet,
            names=self.columns.values(),
        ) as table:
            columns = [table.find(r, name, f"data.{r}_column=") for r, name in self.columns.items()]
            for line, row in table.rows:
                if any(cell_text(cell).strip() for cell in row.values()):
                    text, label, domain, aspect = (cell_text(c and row.get(c)) for c in columns)
                    if self.escaped_line_breaks:
                        text = text.replace("\\n", "\n")
                    yield Record(text, label, domain.strip(), aspect, line=line)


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
