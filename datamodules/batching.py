"""Rows to batches. The model supplies the collator."""

import math
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from more_itertools import chunked, constrained_batches
from pydantic import PositiveInt
from pytorch_lightning import LightningDataModule

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example

Collate = Callable[[Sequence[Example]], Any]


def by_length(
    rows: Sequence[Example], size: int, characters: int = sys.maxsize
) -> list[Sequence[Example]]:
    """Batches of similar lengths, the longest first, so that running out of memory comes early.

    A batch has at most `size` rows, and more than `characters` only if it is one row.
    """
    ordered = sorted(rows, key=lambda row: -len(row.text))
    return list(constrained_batches(ordered, characters, size, lambda row: len(row.text), False))


def shuffled(rows: Sequence[Example], size: int, by_domain: bool, seed: str) -> list[list[Example]]:
    """One epoch's batches: every row once. Lengths are mixed, since rows are packed, not padded."""
    chance = random.Random(seed)
    groups = defaultdict(list)
    for row in chance.sample(rows, len(rows)):
        groups[row.domain if by_domain else None].append(row)
    batches = [batch for group in groups.values() for batch in chunked(group, size)]
    return chance.sample(batches, len(batches))


class Loader:
    """`length` batches, each made when it is asked for."""

    def __init__(self, length: int, batch_at: Callable[[int], Any]) -> None:
        self.length = length
        self.batch_at = batch_at

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        return map(self.batch_at, range(self.length))


class Batches(LightningDataModule):
    """A corpus in batches. Training batches are one stream, whose position survives a resume.

    Processes take batches in turn, and start over where that leaves one of them short. Metrics
    count each row once, by its id.
    """

    def __init__(
        self,
        corpus: Corpus,
        collate: Collate,
        *,
        batch_size: PositiveInt,
        eval_batch_size: PositiveInt,
        by_domain: bool = False,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.corpus = corpus
        self.collate = collate
        self.batch_size = batch_size
        self.eval_batch_size = eval_batch_size
        self.by_domain = by_domain
        self.seed = seed
        self.position = 0
        self._shuffled: tuple[int, list[list[Example]]] = (-1, [])  # an epoch, and its batches

    def train_dataloader(self) -> Loader:
        steps = self._steps(self._epoch(0))

        def next_batch(_: int) -> Any:
            epoch, step = divmod(self.position, steps)
            self.position += 1
            return self._own_batch(self._epoch(epoch), step)

        return Loader(steps, next_batch)

    def val_dataloader(self) -> Loader:
        return self._evaluation(self.corpus.validation)

    def test_dataloader(self) -> Loader:
        return self._evaluation(self.corpus.test)

    def state_dict(self) -> dict[str, Any]:
        return {"position": self.position}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.position = state_dict["position"]

    def _epoch(self, epoch: int) -> list[list[Example]]:
        if self._shuffled[0] != epoch:
            seed = f"{self.seed}/{epoch}"
            self._shuffled = (
                epoch,
                shuffled(self.corpus.train, self.batch_size, self.by_domain, seed),
            )
        return self._shuffled[1]

    def _evaluation(self, rows: Sequence[Example]) -> Loader:
        batches = by_length(rows, self.eval_batch_size)
        return Loader(self._steps(batches), lambda step: self._own_batch(batches, step))

    def _steps(self, batches: Sequence[Sequence[Example]]) -> int:
        return math.ceil(len(batches) / (self.trainer.world_size if self.trainer else 1))

    def _own_batch(self, batches: Sequence[Sequence[Example]], step: int) -> Any:
        if self.trainer:
            step = step * self.trainer.world_size + self.trainer.global_rank
        return self.collate(batches[step % len(batches)])
