"""Stage 1: a fastText-style classifier. A mixed review's sentences each get their own polarity."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import Any
from zlib import crc32

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from sentilab.datamodules.examples import Example, Task
from sentilab.lightning_modules.sentences import Sentence, Sentences, is_positive
from sentilab.lightning_modules.smrfgan.binary import Binary, Guesses
from sentilab.networks.sending import sent
from sentilab.text.tokens import Words, words

_LONGEST_GRAM = 3


class Sorter(Binary):
    def __init__(
        self, task: Task, *, buckets: PositiveInt, embedding: PositiveInt, **settings: Any
    ) -> None:
        super().__init__(task, **settings)
        self.grams, self.head = nn.EmbeddingBag(buckets, embedding), nn.Linear(embedding, 1)
        nn.init.zeros_(self.grams.weight)  # so that an unseen n-gram says nothing

    def collate(self, examples: Sequence[Example]) -> Sentences:
        """Whole texts, since the labels are theirs."""
        whole = [
            Sentence(row, slice(None), words(example.text), str(example.label))
            for row, example in enumerate(examples)
        ]
        return Sentences(examples, whole)

    def forward(self, texts: Sequence[Words]) -> Tensor:
        """The logits of `positive`."""
        hashes = list(map(self._hashes, texts))
        ids, starts = (
            sent(values, self.device, torch.long)
            for values in (list(chain(*hashes)), [0, *accumulate(map(len, hashes[:-1]))])
        )
        return self.head(self.grams(ids, starts))[:, 0].float()

    def guesses(self, batch: Sentences) -> Guesses:
        truth = is_positive([each.label for each in batch.sentences], self.device)
        return Guesses(self(batch.texts), truth, list(range(len(batch))))

    def _hashes(self, text: Words) -> list[int]:
        return [
            crc32(" ".join(text[at : at + n]).encode(errors="replace")) % self.grams.num_embeddings
            for n in range(1, _LONGEST_GRAM + 1)
            for at in range(len(text) - n + 1)
        ]
