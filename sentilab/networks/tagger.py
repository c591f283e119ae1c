"""One pass over a sentence says what its sentiment is, and what to edit to reach either."""

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize, pad

from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.packing import Ids, in_batches
from sentilab.networks.sending import sent
from sentilab.text.tokens import NUMBER, Words

KEEP = 0  # any other action replaces `action - 1` words, from this one on
_WIDTH = 256  # of the space in which phrases are chosen
_WORDS_REMEMBERED = 200_000
_PIECES_A_WORD = 6  # the rest of a longer word is not read


class Reading(NamedTuple):
    states: Tensor  # [places, width]: each sentence's words and then its end, one after another
    vectors: Tensor  # [places, width]: the words' own, without their context
    starts: list[int]  # where each sentence's places begin, and the last one's end
    positive: Tensor  # [sentences], logits
    actions: Tensor  # [places, 2, actions], log-probabilities: to turn it negative, and positive


class Tagger(nn.Module):
    phrase_vectors: Tensor

    def __init__(self, encoder: MaskedBackbone, longest: int, max_phrases: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.longest = longest
        width = encoder.width
        self.sentiment = _head(2 * width, _WIDTH, 1)
        self.action = _head(width, _WIDTH, 2 * (longest + 2))
        self.kind = nn.Embedding(2 * (longest + 1), width)  # the target, with the span's length
        self.query = _head(4 * width, 2 * _WIDTH, _WIDTH + 1)
        self.key = nn.Linear(width, _WIDTH, bias=False)
        self.own_keys = nn.Parameter(torch.zeros(max_phrases, _WIDTH))
        self.prior = nn.Parameter(torch.zeros(2, max_phrases))
        self.register_buffer("phrase_vectors", torch.zeros(0, width), persistent=False)
        self._pieces: dict[str, Ids] = {}

    @property
    def max_words(self) -> int:
        """Of a sentence, with room for what edits add."""
        return int(self.encoder.max_positions) // (_PIECES_A_WORD + 1)

    def know(self, phrases: Sequence[Words]) -> None:
        """The phrases that it can write."""
        vectors = self._mean_vectors([tuple(chain(*each)) for each in self.pieces(phrases)])
        self.phrase_vectors = normalize(vectors, dim=1)

    def pieces(self, sentences: Sequence[Words]) -> list[list[Ids]]:
        """The backbone's tokens for each word."""
        if len(self._pieces) > _WORDS_REMEMBERED:
            self._pieces.clear()
        if new := [*{word for word in chain(*sentences) if word not in self._pieces}]:
            tokenizer = self.encoder.tokenizer
            found = tokenizer.mid_sentence(["2" if word == NUMBER else word for word in new])
            for word, ids in zip(new, found, strict=True):
                self._pieces[word] = ids[:_PIECES_A_WORD] or (tokenizer.pretrained.unk_token_id,)
        return [[self._pieces[word] for word in sentence] for sentence in sentences]

    def rows(self, pieces: Sequence[list[Ids]]) -> list[Ids]:
        return [(*self.encoder.opening, *chain(*each), *self.encoder.separator) for each in pieces]

    def forward(self, sentences: Sequence[Words]) -> Reading:
        pieces = self.pieces(sentences)
        states, firsts = self.encoder.token_states(self.rows(pieces))
        places = [
            at
            for first, own in zip(firsts, pieces, strict=True)
            for at in accumulate(map(len, own), initial=first + 1)
        ]
        starts = [*accumulate((len(own) + 1 for own in pieces), initial=0)]
        at, first, offsets = (sent(some, states.device) for some in (places, firsts, starts[:-1]))
        means = embedding_bag(at, states, offsets)
        positive = self.sentiment(torch.cat([states[first], means], 1))[:, 0].float()
        vectors = self._mean_vectors([ids for own in pieces for ids in (*own, ())])
        actions = self.action(states[at]).float().unflatten(1, (2, -1)).log_softmax(2)
        return Reading(states[at], vectors, starts, positive, actions)

    def phrases(self, reading: Reading, at: Tensor, length: Tensor, positive: Tensor) -> Tensor:
        """`[spans, phrases]` log-probabilities, of what to write for `length` words from `at`."""
        sums = pad(reading.vectors.cumsum(0), (0, 0, 1, 0))
        old = normalize(sums[at + length] - sums[at], dim=1) * (length > 0)[:, None]
        first = reading.states[at] + self.kind(2 * length + positive)
        last, after = reading.states[at + (length - 1).clamp(min=0)], reading.states[at + length]
        scale = self.encoder.width**0.5  # gives a unit vector the size of a state
        query = self.query(torch.cat([first, last, after, scale * old], 1)).float()
        known = len(self.phrase_vectors)
        keys = self.key(scale * self.phrase_vectors) / 2 + 4 * self.own_keys[:known]
        # A word's opposite has much the same vector as the word.
        likeness = (5 + query[:, :1]) * (old @ self.phrase_vectors.T)
        logits = query[:, 1:] @ keys.T / 4 + likeness + 4 * self.prior[positive, :known]
        return logits.float().log_softmax(1)

    @torch.no_grad()
    def embed(self, phrases: Sequence[Words]) -> Tensor:
        """The mean of the encoder's states, as sentence encoders take it."""

        def means(rows: Sequence[Ids]) -> list[Tensor]:
            states, firsts = self.encoder.token_states(rows)
            return [
                states[at : at + len(row)].mean(0) for at, row in zip(firsts, rows, strict=True)
            ]

        return torch.stack(in_batches(means, self.rows(self.pieces(phrases))))

    def _mean_vectors(self, groups: Sequence[Ids]) -> Tensor:
        table = self.encoder.model.get_input_embeddings().weight.detach()
        ids = sent([*chain(*groups)], table.device, torch.long)
        starts = sent([*accumulate(map(len, groups), initial=0)], table.device)
        return embedding_bag(ids, table, starts, include_last_offset=True)


def _head(width: int, hidden: int, out: int) -> nn.Module:
    return nn.Sequential(nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, out))
