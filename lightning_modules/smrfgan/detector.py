"""Stage 2: an LSTM classifier, whose sigmoid attention marks a sentence's emotional words."""

from functools import cached_property
from itertools import chain
from typing import Any

import torch
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor, nn

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.sentences import Sentences, words_by_pole
from sentilab.lightning_modules.smrfgan.binary import Binary, Guesses
from sentilab.lightning_modules.smrfgan.sorter import Sorter
from sentilab.networks.recurrent import BothWays, Padded
from sentilab.networks.sending import sent
from sentilab.settings import EvenInt
from sentilab.text.polarity import polarities
from sentilab.text.tokens import is_word
from sentilab.text.vocabulary import RESERVED, Vocabulary, commonest_words

_SCALE = 2  # so that one strong word can settle a sentence


class Detector(Binary):
    """It also chooses the vocabulary of the later stages.

    The attention weighs the words' counted polarities. Where it weighs anything learnt, it can
    signal a sentiment by resting on "the" or on a full stop.
    """

    def __init__(
        self,
        task: Task,
        *,
        sorter: Sorter,
        max_tokens: PositiveInt,
        max_words: PositiveInt,
        min_count: PositiveInt,
        embedding: PositiveInt,
        width: EvenInt,
        sparsity: NonNegativeFloat,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.sorter, self.max_tokens, self.sparsity = sorter, max_tokens, sparsity
        self.max_words, self.min_count = max_words, min_count
        self.words = nn.Embedding(RESERVED + max_words, embedding)
        self.reader, self.gate = BothWays(embedding, width), nn.Linear(width, 1)

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        texts = words_by_pole(corpus.train)
        known = commonest_words(chain(*texts.values()), self.max_words, self.min_count)
        ratios = polarities(texts)
        # Punctuation gets none, or a rewrite would end in "?" for "!".
        return {"words": known, "polarities": [round(ratios[w], 3) * is_word(w) for w in known]}

    @cached_property
    def _polarities(self) -> Tensor:
        with torch.inference_mode(False):
            return _SCALE * torch.tensor([0.0] * RESERVED + self.choices["polarities"])

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.choices["words"])

    def attention(self, text: Padded) -> Tensor:
        states, *_ = self.reader(self.words(text.ids), text.lengths)
        return self.gate(states)[..., 0].float().sigmoid() * text.words

    def emotional(self, text: Padded) -> Tensor:
        """True where a word's weight reaches its sentence's mean."""
        weights = self.attention(text)
        mean = weights.sum(1, keepdim=True) / text.words.sum(1, keepdim=True)
        return (weights >= mean) & text.words

    def guesses(self, batch: Sentences) -> Guesses:
        text = Padded.of(list(map(self.vocabulary.ids, batch.texts)), self.device)
        weights = self.attention(text)
        logits = (weights * sent(self._polarities, self.device)[text.ids]).sum(1)
        rows = [sentence.row for sentence in batch.sentences]
        penalty = self.sparsity * weights.sum() / text.words.sum()
        return Guesses(logits, self.sorter(batch.texts) > 0, rows, penalty)
