"""Label or rewrite a table with a finished run: a row out for each row in, a chunk at a time."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from more_itertools import constrained_batches

from sentilab.errors import UserError
from sentilab.predictor import Prediction, Predictor
from sentilab.rewording import Reworder, Rewrite
from sentilab.tables.columns import unused_name
from sentilab.tables.reading import Table, cell_text

log = logging.getLogger(__name__)

_CHARACTERS_AT_ONCE = 2_000_000
_OTHER_DOMAIN = "Rows of a domain that the run lacks, which got the mean of its domains"
_CUT = "Texts that were longer than the model reads, and were cut"
_UNREAD = "Texts that got no prediction, for lack of an aspect or for another script"
_DOUBTFUL = "Texts that got no good rewrite, where `confident` is false"

Row = dict[str, Any]


class Labeller:
    """`columns` holds the table's column for `text`, `aspect` and `domain`, where it has one.

    Each of `aspects` is asked of every row, and answered in columns that start with its key.
    """

    def __init__(
        self,
        predictor: Predictor,
        table: Table,
        columns: dict[str, str | None],
        aspects: dict[str, str | None],
        domain: str | None,
    ) -> None:
        self.predictor = predictor
        self.table = table
        self.columns = columns
        self.aspects = aspects
        self.domain = domain and predictor.domain(domain)
        self.counts: Counter[str] = Counter()
        self.header = table.columns
        self._names = {}
        for prefix in aspects:
            for name in self._fields(Prediction("")):
                self._names[prefix, name] = unused_name(prefix + name, self.header)
                self.header.append(self._names[prefix, name])

    def rows(self, at_once: int) -> Iterator[Row]:
        for number, chunk in enumerate(_chunks(self.table, at_once)):
            texts = self._cells(chunk, "text")
            if number == 0:  # further down, a stretch in another language only goes unlabelled
                self.predictor.check_language(texts)
            yield from self._labelled(chunk, texts)
        _warn(self.counts)

    def _labelled(self, chunk: Sequence[Row], texts: list[str]) -> Sequence[Row]:
        named = self._cells(chunk, "domain")
        domains = [self.domain or self.predictor.find_domain(name) for name in named]
        self.counts[_OTHER_DOMAIN] += sum(
            bool(name.strip()) and not found for name, found in zip(named, domains, strict=True)
        )
        for prefix, aspect in self.aspects.items():
            asked = [aspect] * len(chunk) if aspect else self._cells(chunk, "aspect")
            results = self.predictor.answer(texts, domains, asked)
            for row, result in zip(chunk, results, strict=True):
                for name, value in self._fields(result).items():
                    row[unused_name(self._names[prefix, name], list(row))] = value
            self.counts[_CUT] += sum(result.cut for result in results)
            self.counts[_UNREAD] += sum(bool(r.text.strip()) and not r.label for r in results)
        return chunk

    def _cells(self, chunk: Sequence[Row], role: str) -> list[str]:
        column = self.columns[role]
        return [cell_text(column and row.get(column)) for row in chunk]

    def _fields(self, result: Prediction) -> Row:
        scores = {f"score_{label}": result.scores.get(label) for label in self.predictor.labels}
        words = {"words": result.words} if self.predictor.method.names_words else {}
        return {"prediction": result.label, **scores, **words}


class TableRewriter:
    def __init__(
        self,
        reworder: Reworder,
        table: Table,
        column: str,
        target: str,
        explain: bool,
        alternatives: int,
    ) -> None:
        if explain and not reworder.method.explains:
            raise UserError("This run's model does not explain its rewrites. Leave --explain out.")
        self.reworder = reworder
        self.table = table
        self.column = column
        self.target = target
        self.explain, self.alternatives = explain, alternatives
        fields = self._fields(Rewrite("", target, ""))
        self._names = {name: unused_name(name, table.columns) for name in fields}
        self.header = [*table.columns, *self._names.values()]

    def rows(self, at_once: int) -> Iterator[Row]:
        doubtful = 0
        for number, chunk in enumerate(_chunks(self.table, at_once)):
            texts = [cell_text(row.get(self.column)) for row in chunk]
            if number == 0:
                self.reworder.check_language(texts)
            targets = [self.target] * len(texts)
            results = self.reworder.answer(texts, targets, alternatives=self.alternatives)
            for row, result in zip(chunk, results, strict=True):
                doubtful += result.confident is False and bool(result.text.strip())
                fields = self._fields(result).items()
                yield row | {unused_name(self._names[key], list(row)): own for key, own in fields}
        _warn({_DOUBTFUL: doubtful})

    def _fields(self, result: Rewrite) -> Row:
        fields: Row = {"output": result.output}
        if self.explain:
            fields["explanation"] = result.explanation
        if self.reworder.method.rates_edits:
            fields |= {"confidence": result.confidence, "confident": result.confident}
            fields["edits"] = [*map(asdict, result.edits)]
        others = dict(enumerate(each.output for each in result.alternatives))
        return fields | {f"alternative_{n + 1}": others.get(n) for n in range(self.alternatives)}


def _warn(counts: Mapping[str, int]) -> None:
    for what, count in counts.items():
        if count:
            log.warning("%s: %s.", what, f"{count:,}")


def _chunks(table: Table, at_once: int) -> Iterator[Sequence[Row]]:
    """`at_once` should be enough rows to sort by length, and few enough to keep memory flat."""
    if at_once == 1:  # without looking ahead, so that someone who types gets an answer
        return ((row,) for _, row in table.rows)
    return constrained_batches(
        (row for _, row in table.rows),
        _CHARACTERS_AT_ONCE,
        at_once,
        get_len=lambda row: sum(len(cell) for cell in row.values() if isinstance(cell, str)),
        strict=False,
    )
