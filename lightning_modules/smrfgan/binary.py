"""What the sorter, the detector and the discriminator share: each answers yes or no."""

from abc import abstractmethod
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from sentilab.datamodules.examples import Example
from sentilab.lightning_modules.sentence_method import SentenceMethod
from sentilab.lightning_modules.sentences import Sentences


class Guesses(NamedTuple):
    logits: Tensor
    truth: Tensor  # booleans
    rows: list[int]  # the example that each guess is about
    penalty: Tensor | float = 0.0

    @property
    def hits(self) -> Tensor:
        return (self.logits > 0) == self.truth

    @property
    def loss(self) -> Tensor:
        return F.binary_cross_entropy_with_logits(self.logits, self.truth.float()) + self.penalty


class Marked(NamedTuple):
    example: Example
    hits: list[bool]


class Binary(SentenceMethod):
    @abstractmethod
    def guesses(self, batch: Sentences) -> Guesses:
        """For a batch that has sentences."""

    def loss(self, batch: Sentences) -> Tensor:
        return self.guesses(batch).loss

    def answers(self, batch: Sentences) -> list[Marked]:
        marked = [Marked(example, []) for example in batch.examples]
        if batch.sentences:
            guesses = self.guesses(batch)
            for row, hit in zip(guesses.rows, guesses.hits.tolist(), strict=True):
                marked[row].hits.append(hit)
        return marked

    def summarise(self, answers: list[Marked], split: str) -> dict[str, float]:
        hits = torch.tensor([hit for answer in answers for hit in answer.hits])
        return {"accuracy": int(hits.sum()) / max(1, len(hits)), "rows": len(answers)}

    def output(self, answer: Marked) -> dict[str, Any]:
        return {"id": answer.example.id, "hits": answer.hits}
