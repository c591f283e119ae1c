"""CTAT's Transformer autoencoder, whose latent is one vector. Nothing is computed on padding."""

from collections.abc import Callable, Sequence
from itertools import chain

import torch
from torch import Tensor, nn

from sentilab.networks.attention import multi_head
from sentilab.networks.dropout import Dropout
from sentilab.networks.linear import Linear
from sentilab.networks.packing import Ids
from sentilab.networks.sending import sent
from sentilab.text.vocabulary import END

Attend = Callable[[Tensor, int], Tensor]  # from queries, keys and values side by side, and heads


class Ragged:
    """Rows end to end. Only attention sees them padded."""

    def __init__(self, rows: Sequence[Ids], device: torch.device) -> None:
        lengths = torch.tensor(list(map(len, rows)))
        real = torch.arange(int(lengths.max())) < lengths[:, None]
        self.shape = real.shape
        self.ids = sent(list(chain(*rows)), device)
        self.row, self.position = sent(real.nonzero(), device).unbind(1)
        self._places = self.row * self.shape[1] + self.position
        self._padding = sent(torch.where(real, 0.0, -torch.inf), device)[:, None, None]

    def attend(self, packed: Tensor, heads: int) -> Tensor:
        return self._attend(packed, heads, self._padding)

    def attend_to_earlier(self, packed: Tensor, heads: int) -> Tensor:
        later = self._padding.new_full((self.shape[1],) * 2, -torch.inf).triu(1)
        return self._attend(packed, heads, later)

    def _attend(self, packed: Tensor, heads: int, mask: Tensor) -> Tensor:
        padded = packed.new_zeros(self.shape.numel(), packed.shape[1])
        query, key, value = (
            padded.index_copy_(0, self._places, packed).unflatten(0, self.shape).chunk(3, -1)
        )
        mixed = multi_head(query, key, value, heads, mask, 0.0, (key.shape[-1] // heads) ** -0.5)
        return mixed.flatten(0, 1).index_select(0, self._places)


class Layer(nn.Module):
    """Pre-norm. Attention over a memory of one token is a linear map of it, passed as `memory`."""

    def __init__(self, width: int, feed_forward: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(width), Linear(width, 3 * width))
        self.merge = nn.Sequential(Linear(width, width), Dropout(dropout))
        self.feed_forward = nn.Sequential(
            *(nn.LayerNorm(width), Linear(width, feed_forward), nn.ReLU(inplace=True)),
            *(Linear(feed_forward, width), Dropout(dropout)),
        )

    def forward(self, states: Tensor, attend: Attend, memory: Tensor | None = None) -> Tensor:
        states = states + self.merge(attend(self.project(states), self.heads))
        states = states if memory is None else states + memory
        return states + self.feed_forward(states)


class Autoencoder(nn.Module):
    def __init__(
        self,
        words: int,
        length: int,
        width: int,
        feed_forward: int,
        encoder_heads: Sequence[int],
        decoder_heads: Sequence[int],
        dropout: float,
    ) -> None:
        super().__init__()
        self.words, self.positions = nn.Embedding(words, width), nn.Embedding(length, width)
        nn.init.normal_(self.words.weight, std=width**-0.5)
        self.encoder, self.decoder = (
            nn.ModuleList(Layer(width, feed_forward, heads, dropout) for heads in each)
            for each in (encoder_heads, decoder_heads)
        )
        self.memories = nn.ModuleList(Linear(width, width) for _ in decoder_heads)
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.known_words = words  # a small corpus leaves the last embeddings unused

    def encode(self, rows: Sequence[Ids]) -> Tensor:
        """`[rows, width]`: the sum of the sigmoids of each row's own states."""
        ragged = Ragged(rows, self.words.weight.device)
        states = self.embed(ragged.ids, ragged.position)
        for layer in self.encoder:
            states = layer(states, ragged.attend)
        gates = self.encoder_norm(states).float().sigmoid()
        return gates.new_zeros(len(rows), gates.shape[1]).index_add(0, ragged.row, gates)

    def forward(self, latents: Sequence[Tensor], rows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        """Logits for every token of `rows` and for its end, and those tokens.

        `latents` has one `[rows, width]` for each decoder layer.
        """
        device = self.words.weight.device
        ragged = Ragged([(END, *row) for row in rows], device)
        states = self.embed(ragged.ids, ragged.position)
        for layer, memory in zip(self.decoder, self.read(latents), strict=True):
            states = layer(states, ragged.attend_to_earlier, memory.index_select(0, ragged.row))
        return self.logits(states), ragged.ids.roll(-1)

    def embed(self, ids: Tensor, positions: Tensor) -> Tensor:
        return self.words(ids) * self.words.embedding_dim**0.5 + self.positions(positions)

    def read(self, latents: Sequence[Tensor]) -> list[Tensor]:
        return [read(centred(z)) for read, z in zip(self.memories, latents, strict=True)]

    def logits(self, states: Tensor) -> Tensor:
        return self.decoder_norm(states) @ self.words.weight[: self.known_words].T


class CachedDecoder:
    """The decoder a token at a time, keeping each layer's keys and values."""

    def __init__(self, network: Autoencoder, latents: Sequence[Tensor]) -> None:
        self.network = network
        self.memories = network.read(latents)
        self.caches = [m.new_empty(len(m), 0, 2 * m.shape[1]) for m in self.memories]

    def step(self, tokens: Tensor) -> Tensor:
        states = self.network.embed(tokens, tokens.new_tensor(self.caches[0].shape[1]))
        for index, layer in enumerate(self.network.decoder):
            states = layer(states, self._attention(index), self.memories[index])
        return self.network.logits(states)

    def keep(self, rows: Tensor) -> None:
        self.memories = [memory[rows] for memory in self.memories]
        self.caches = [cache[rows] for cache in self.caches]

    def _attention(self, index: int) -> Attend:
        def attend(packed: Tensor, heads: int) -> Tensor:
            width = packed.shape[1] // 3
            self.caches[index] = torch.cat([self.caches[index], packed[:, None, width:]], dim=1)
            query, (key, value) = packed[:, None, :width], self.caches[index].chunk(2, -1)
            return multi_head(query, key, value, heads, None, 0.0, (width // heads) ** -0.5)[:, 0]

        return attend


def centred(latents: Tensor) -> Tensor:
    """Every entry holds about half the sentence's length, which would swamp a linear layer."""
    return latents - latents.mean(-1, keepdim=True)
