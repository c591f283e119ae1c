"""Ask a masked language model for the words that fit a text's masks."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from more_itertools import intersperse, split_into

from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words
lazy from sentilab.networks.masked import MaskedBackbone
lazy from sentilab.networks.packing import Ids, in_batches

MASK = "\0mask"  # a word to the speller, and one that no text's tokens can hold


class Guess(NamedTuple):
    word: str
    probability: float


class Filler:
    def __init__(self, backbone: MaskedBackbone, guesses: int) -> None:
        self.backbone = backbone
        self.guesses = guesses
        self._mask = backbone.tokenizer.pretrained.mask_token_id
        # RoBERTa marks a word's start with a space, and BERT a word's other pieces with ##.
        self._space = backbone.tokenizer.text(backbone.tokenizer.mid_sentence(["a"])[0])[:-1]

    def __call__(self, texts: Sequence[Words]) -> list[list[list[Guess]]]:
        """For each mask of each text, the likeliest tokens, the likeliest first."""
        rows = list(map(self._encoded, texts))
        fit = [row for row in rows if len(row) <= self.backbone.max_positions]
        known = dict(zip(fit, in_batches(self._read, fit), strict=True))
        return [known.get(row) or [[]] * self._masks(row) for row in rows]

    def word(self, token: int) -> str:
        typed = self.backbone.tokenizer.text([token])
        starts_word = typed.startswith(self._space) or typed.istitle()
        return ("" if starts_word else "##") + typed.strip().lower()

    def _masks(self, row: Ids) -> int:
        return row.count(self._mask)

    def _encoded(self, text: Words) -> Ids:
        parts = self.backbone.tokenizer([part.rstrip() for part in spelled(text).split(MASK)])
        ids = tuple(chain(*intersperse((self._mask,), parts)))
        return self.backbone.opening + ids + self.backbone.separator

    def _read(self, rows: Sequence[Ids]) -> list[list[list[Guess]]]:
        top = self.backbone.mask_logits(rows).float().softmax(-1).topk(self.guesses)
        masks = (
            [Guess(self.word(i), p) for i, p in zip(*each, strict=True)]
            for each in zip(top.indices.tolist(), top.values.tolist(), strict=True)
        )
        return list(split_into(masks, map(self._masks, rows)))
