"""Several corpora as one."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from sentilab.datamodules.corpus import Corpus, Record, build_corpus
from sentilab.datamodules.examples import Example
from sentilab.settings import Config


class Mixture(Corpus):
    """The parts' training files together. Validation and test rows are carved from the whole."""

    def __init__(self, *, parts: dict[str, Config], **settings: Any) -> None:
        super().__init__(**settings)
        self.parts = [build_corpus(part, f"data.parts.{name}") for name, part in parts.items()]
        for part in self.parts:
            part.dropped, part.checksums = self.dropped, self.checksums
            part.skipped_lines = self.skipped_lines

    def rows(self, split: str) -> list[Example]:
        return [row for part in self.parts for row in part.rows(split)]

    def read(self, path: Path) -> Iterator[Record]:
        raise TypeError("A mixture has no files of its own: its parts read theirs.")


class Union(Mixture):
    """Each part keeps the splits that it has alone, so the model can be tested on any of them."""

    @cached_property
    def _carved(self) -> dict[str, list[Example]]:
        return {
            "train": [row for part in self.parts for row in part._carved["train"]],
            "validation": [row for part in self.parts for row in part._all_validation],
            "test": [row for part in self.parts for row in part.all_test],
        }
