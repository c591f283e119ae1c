"""The texts that are timed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice

from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.examples import Example
from sentilab.datamodules.sampling import subsample
from sentilab.runs import Run

_SHORT = {"zh": 30, "en": 100}  # characters, at most
_LONG = {"zh": 200, "en": 500}  # at least


class Workloads:
    """From a run's corpus. A rewriter gets negative texts, since a command has one target."""

    def __init__(self, run: Run) -> None:
        corpus = build_corpus(run.config["data"] | {"max_train": None, "max_eval": None})
        self.language, self._test = corpus.language, corpus.test
        any_label = not run.rewrites
        rows = {(r.text, r.aspect): r for r in (*corpus.test, *corpus.train)}.values()
        self.rows = [
            replace(row, text=" ".join(row.text.split()))
            for row in rows
            if any_label or row.label == "negative"
        ]

    def short(self, count: int) -> list[Example]:
        rows = (row for row in cycle(self.rows) if len(row.text) <= _SHORT[self.language])
        return [*islice(rows, count)]

    def long(self, count: int) -> list[Example]:
        return [*islice(self._joined(), count)]

    def test(self, count: int) -> list[Example]:
        return subsample(self._test, count)

    def _joined(self) -> Iterator[Example]:
        texts: list[str] = []
        for row in cycle(self.rows):
            texts.insert(0, row.text)
            if len(text := " ".join(texts)) >= _LONG[self.language]:
                yield replace(row, text=text)
                texts = []


def spread(rows: Sequence[Example], count: int) -> list[Example]:
    """About `count` of the rows, with the lengths of all."""
    stride = max(1, len(rows) // max(1, count))
    return sorted(rows, key=lambda row: len(row.text))[stride // 2 :: stride]
