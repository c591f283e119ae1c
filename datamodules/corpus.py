"""A corpus: files to training, validation and test rows that do not leak into each other."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, NamedTuple, Self

from pydantic import Field, PositiveInt

from sentilab.datamodules.downloads import Download, locate
from sentilab.datamodules.examples import Example, Task, tidy
from sentilab.datamodules.labels import label_key
from sentilab.datamodules.sampling import carve, distinct, subsample
from sentilab.errors import UserError
from sentilab.files import sha256
from sentilab.settings import AUTO, Config, factory, target_class

# Keys of a `data` section that its other keys refer to, or that others than the corpus read.
_NOT_ARGUMENTS = (
    "path",
    "validation_path",
    "test_path",
    "fold",
    "skewed",
    "batch_size",
    "eval_batch_size",
    "try_on",
    "references",
    "judged_on",
)
_UNLESS_CHOSEN = {"eval_batch_size": 32, "max_validation": None}
_LINES_SHOWN = 10

Share = Annotated[float, Field(gt=0, lt=0.5)]


@dataclass(frozen=True)
class File:
    path: str  # in the data folder, unless absolute
    label: str | None = None  # for a file whose rows do not say
    domain: str | None = None


class Record(NamedTuple):
    """A row as its file spells it."""

    text: str
    label: str | None = None
    domain: str | None = None
    aspect: str | None = None
    aspect_at: int | None = None
    implicit: bool | None = None
    line: int | None = None


class Corpus(ABC):
    """A subclass reads one file format. The settings are explained in `conf/data/_corpus.yaml`."""

    def __init__(
        self,
        *,
        name: str,
        language: str,
        labels: list[str],
        domain: str | None = None,
        aspects: bool = False,
        train: Sequence[File] = (),
        validation: Sequence[File] = (),
        test: Sequence[File] = (),
        downloads: dict[str, Download] | None = None,
        obtain: str | None = None,
        label_names: dict[str, str | None] | None = None,
        held_out_share: Share = 0.1,
        pooled: bool = False,
        deduplicate: bool = False,
        keep_overlap: bool = False,
        balanced: bool = False,
        max_train: PositiveInt | None = None,
        max_eval: PositiveInt | None = None,
        max_validation: PositiveInt | None = None,
        sample_seed: int = 0,
        test_on_validation: bool = False,
        excluded: Sequence[str] = (),
    ) -> None:
        self.name = name
        self.language = language
        self.labels = tuple(labels)
        self.domain = domain
        self.aspects = aspects
        self.files = {"train": train, "validation": validation, "test": test}
        self.downloads = downloads or {}
        self.obtain = obtain
        names = {label: label for label in labels} | (label_names or {})
        self.label_names = {label_key(spelled): label for spelled, label in names.items()}
        self.held_out_share = held_out_share
        self.pooled = pooled
        self.deduplicate = deduplicate
        self.keep_overlap = keep_overlap
        self.balanced = balanced
        self.max_train = max_train
        self.max_eval = max_eval
        self.max_validation = max_validation
        self.sample_seed = sample_seed
        self.test_on_validation = test_on_validation
        self.excluded = frozenset(excluded)
        # The digests of texts that the model has seen. Set it before the first use of a split.
        self.already_seen: Set[str] = frozenset()
        self.dropped: Counter[str] = Counter()
        self.skipped_lines: dict[str, list[int]] = defaultdict(list)  # by file
        self.checksums: dict[str, str] = {}

    @classmethod
    def settle(cls, section: Config, *, for_test: bool = False) -> Config:
        """The config `section`, with whatever only the files can tell filled in."""
        return section

    @abstractmethod
    def read(self, path: Path) -> Iterator[Record]: ...

    @cached_property
    def train(self) -> list[Example]:
        rows = self._carved["train"]
        if self.pooled or not self.keep_overlap:
            rows = self._without(
                rows, self.held_out, "training rows that are in validation or test"
            )
        if self.pooled or self.deduplicate:
            before, rows = len(rows), distinct(rows)
            self._count("repeated or contradictory training rows", before - len(rows))
        rows = self._without(rows, self.excluded, "training rows held out elsewhere")
        rows = subsample(rows, self.max_train, balanced=self.balanced, seed=self.sample_seed)
        return self._not_empty(rows, "training")

    @cached_property
    def validation(self) -> list[Example]:
        rows = self._for_evaluation(self.whole_validation, "validation")
        return subsample(rows, self.max_validation)

    @cached_property
    def whole_validation(self) -> list[Example]:
        """Whatever `max_eval` and `max_validation` are."""
        rows = self._all_validation
        if not self.keep_overlap:
            in_test = {row.digest for row in self.all_test}
            rows = self._without(rows, in_test, "validation rows that are in test")
        return self._without(rows, self.excluded, "validation rows held out elsewhere")

    @cached_property
    def test(self) -> list[Example]:
        rows = self.whole_validation if self.test_on_validation else self.all_test
        return self._for_evaluation(rows, "test")

    def part(self, max_train: int | None, max_validation: int | None, balanced: bool) -> Self:
        """Some of the training and validation rows, for a stage that needs fewer."""
        part = copy(self)
        part.train = subsample(self.train, max_train, balanced=balanced, seed=self.sample_seed)
        part.validation = subsample(self.whole_validation, max_validation)
        return part

    @cached_property
    def held_out(self) -> set[str]:
        """The digests of all validation and test texts, whatever `max_eval` is."""
        return {row.digest for row in (*self._all_validation, *self.all_test)}

    @cached_property
    def task(self) -> Task:
        domains = {str(row.domain) for row in self.train}
        return Task(self.labels, tuple(sorted(domains)), self.language, self.aspects)

    def rows(self, split: str) -> list[Example]:
        """The labelled rows in a split's files, before anything is carved or dropped."""
        return [row for file in self.files[split] for row in self._examples(file)]

    def locate(self, path: str) -> Path:
        return locate(path, self.downloads.values(), self.obtain)

    @cached_property
    def _carved(self) -> dict[str, list[Example]]:
        """The training rows, and the splits that have no files of their own."""
        splits = {"train": self.rows("train")}
        share = self.held_out_share
        for split in ("test", "validation"):
            if not self.files[split]:
                splits["train"], splits[split] = carve(splits["train"], share)
                share /= 1 - share  # the same share of the whole, from what is left
        return splits

    @cached_property
    def _all_validation(self) -> list[Example]:
        return self.rows("validation") if self.files["validation"] else self._carved["validation"]

    @cached_property
    def all_test(self) -> list[Example]:
        return self.rows("test") if self.files["test"] else self._carved["test"]

    def _examples(self, file: File) -> Iterator[Example]:
        path = self.locate(file.path)
        self.checksums[file.path] = sha256(path)
        unusable = 0
        try:
            for number, record in enumerate(self.read(path), start=1):
                label = self._label(
                    record.label or file.label,
                    f"Line {record.line} of {path}" if record.line else f"Row {number} of {path}",
                )
                text, aspect = tidy(record.text), tidy(record.aspect or "") or None
                if label and text and (aspect or not self.aspects):
                    domain = record.domain or file.domain or self.domain
                    at = record.aspect_at and len(tidy(record.text[: record.aspect_at + 1])) - 1
                    name = f"{file.path}:{number}"
                    yield Example(name, text, label, domain, aspect, at, record.implicit)
                else:
                    unusable += 1
                    if record.line:
                        self.skipped_lines[path.name].append(record.line)
        except UnicodeDecodeError as error:
            raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
        needed = "a text, an aspect" if self.aspects else "a text"
        self._count(f"rows without {needed} or a label", unusable)

    def _label(self, spelled: str | None, where: str) -> str | None:
        spelled = label_key(spelled or "")
        if spelled and spelled not in self.label_names:
            raise UserError(
                f"{where} has the label {spelled!r}, which is none of {list(self.label_names)}. "
                "Correct it, or add it to data.label_names."
            )
        return self.label_names.get(spelled)

    def _for_evaluation(self, rows: list[Example], split: str) -> list[Example]:
        if not self.keep_overlap:
            reason = f"{split} rows that the model was trained on"
            rows = self._without(rows, self.already_seen, reason)
        return self._not_empty(subsample(rows, self.max_eval), split)

    def _without(self, rows: list[Example], digests: Set[str], reason: str) -> list[Example]:
        kept = [row for row in rows if row.digest not in digests]
        self._count(reason, len(rows) - len(kept))
        return kept

    def _count(self, reason: str, rows: int) -> None:
        if rows:
            self.dropped[reason] += rows

    def _not_empty(self, rows: list[Example], split: str) -> list[Example]:
        if not rows:
            raise UserError(
                f"{self.name} has no {split} rows left (dropped: {dict(self.dropped) or 'none'}). "
                "Give it more rows, or choose other data."
            )
        return rows

    def describe(self, *splits: str) -> str:
        """The sizes of `splits`, and what was dropped on the way to them."""
        sizes = ", ".join(f"{len(getattr(self, split)):,} {split}" for split in splits)
        dropped = "; ".join(f"{rows:,} {reason}" for reason, rows in self.dropped.items())
        said = f"Rows of {self.name}: {sizes}." + (f" Dropped: {dropped}." if dropped else "")
        for file, lines in self.skipped_lines.items():
            more = ", and more: see manifest.json" if len(lines) > _LINES_SHOWN else ""
            said += f"\nSkipped in {file}: line {', '.join(map(str, lines[:_LINES_SHOWN]))}{more}."
        return said


def settled(section: Config, *, for_test: bool = False) -> Config:
    return target_class(section, "data", Corpus).settle(section, for_test=for_test)


def with_defaults(section: Config) -> Config:
    """For the settings that a model may choose, and has not."""
    return section | {k: value for k, value in _UNLESS_CHOSEN.items() if section.get(k) == AUTO}


def build_corpus(section: Config, name: str = "data") -> Corpus:
    return corpus_factory(with_defaults(section), name)()


def corpus_factory(section: Config, name: str) -> Callable[[], Corpus]:
    arguments = {key: value for key, value in section.items() if key not in _NOT_ARGUMENTS}
    return factory(arguments, name, Corpus)
