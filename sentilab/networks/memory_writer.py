"""SMRFGAN's encoder and decoder, which fill in a sentence's emotional words from a memory."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sentilab.networks.linear import Linear
from sentilab.networks.recurrent import BothWays, Lstm, Padded


class SentimentMemory(nn.Module):
    """An `[embedding, slots]` matrix for each polarity, learnt by gradient."""

    def __init__(self, embedding: int, slots: int) -> None:
        super().__init__()
        self.matrices = nn.Parameter(torch.randn(2, embedding, slots) * embedding**-0.5)

    def forward(self, context: Tensor, positive: Tensor, emotion: Tensor | None = None) -> Tensor:
        """`[rows, embedding]`: what each row's context reads from its polarity's matrix.

        The rows' `emotion` is written first, for this batch only: lasting writes would pile up.
        """
        own = F.one_hot(positive.long(), 2).T[..., None].to(context)  # [polarity, rows, 1]
        matrices: Tensor = self.matrices
        if emotion is not None:
            shares = own / own.sum(1, keepdim=True).clamp(min=1)
            matrices = matrices + (shares * emotion).mT @ (emotion @ matrices).softmax(-1)
        return (own * ((context @ matrices).softmax(-1) @ matrices.mT)).sum(0)


class Reading(NamedTuple):
    """Of a batch of sources, with the rows first."""

    hidden: Tensor
    cell: Tensor
    keys: Tensor
    values: Tensor
    real: Tensor


class MemoryWriter(nn.Module):
    def __init__(self, words: int, embedding: int, width: int, slots: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words, embedding)
        nn.init.normal_(self.words.weight, std=embedding**-0.5)
        self.encoder = BothWays(embedding, width)
        self.decoder = Lstm(embedding, width, batch_first=True)
        self.memory = SentimentMemory(embedding, slots) if slots else None
        self.recall = Linear(embedding, width) if slots else None
        self.query, self.key, self.value = (Linear(width, embedding) for _ in range(3))
        self.mix = Linear(width + embedding, embedding)
        self.known_words = words  # a small corpus leaves the last embeddings unused

    def read(
        self, source: Padded, emotional: Tensor, positive: Tensor, write: bool = False
    ) -> Reading:
        """The encoder sees zeros for the `emotional` words. `positive` chooses the memory."""
        others = (source.real & ~emotional)[..., None]
        embedded = self.embed(source.ids) * others
        states, hidden, cell = self.encoder(embedded, source.lengths)
        if self.memory and self.recall:
            vectors = self.words(source.ids)
            emotion = (vectors * emotional[..., None]).sum(1) if write else None
            recalled = self.memory((vectors * others).sum(1), positive, emotion)
            cell = cell + self.recall(recalled * self.words.embedding_dim**0.5)
        return Reading(hidden, cell, self.key(states), self.value(states) + embedded, source.real)

    def forward(self, reading: Reading, output: Padded) -> Tensor:
        """`[tokens, words]` logits for the real tokens of `output`, row after row."""
        features, _ = self.advance(reading, output.ids.roll(1, 1))
        return self.logits(output.at_real(features))

    def advance(self, reading: Reading, tokens: Tensor) -> tuple[Tensor, Reading]:
        """From `[rows, steps]` tokens to the features of their successors, and the new state."""
        state = reading.hidden[None], reading.cell[None]
        states, (hidden, cell) = self.decoder(self.embed(tokens), state)
        scores = self.query(states) @ reading.keys.mT * self.words.embedding_dim**-0.5
        seen = scores.masked_fill(~reading.real[:, None], -torch.inf).softmax(-1) @ reading.values
        features = self.mix(torch.cat([states, seen], -1)) + seen
        return features, reading._replace(hidden=hidden[0], cell=cell[0])

    def embed(self, ids: Tensor) -> Tensor:
        return self.words(ids) * self.words.embedding_dim**0.5

    def logits(self, features: Tensor) -> Tensor:
        return (features @ self.words.weight[: self.known_words].T).float()


class Writing:
    """The decoder a token at a time."""

    def __init__(self, network: MemoryWriter, reading: Reading) -> None:
        self.network, self.reading = network, reading

    def step(self, tokens: Tensor) -> Tensor:
        features, self.reading = self.network.advance(self.reading, tokens[:, None])
        return self.network.logits(features[:, 0])

    def keep(self, rows: Tensor) -> None:
        self.reading = Reading(*(each.index_select(0, rows) for each in self.reading))
