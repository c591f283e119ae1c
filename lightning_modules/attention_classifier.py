"""Prompt transfer's classifier, whose attention finds a sentence's style words."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import torch
from pydantic import PositiveInt
from torch import Tensor

from sentilab.datamodules.examples import Task
from sentilab.datamodules.sampling import subsample
from sentilab.errors import UserError
from sentilab.lightning_modules.finetune import FineTuning
from sentilab.networks.backbone import Backbone
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.packing import Ids, Row, in_batches
from sentilab.settings import Share
from sentilab.text.contractions import expanded
from sentilab.text.tokens import Words, words

_DELETED_SHARE = 0.25
_SMOOTHING = 0.1
_LONGEST_SEARCHED = 32  # words of a text


class AttentionClassifier(FineTuning):
    backbone: MaskedBackbone

    def __init__(
        self,
        task: Task,
        backbone: Backbone,
        *,
        frozen_layers: Share,
        head_search_rows: PositiveInt,
        **settings: Any,
    ) -> None:
        if not isinstance(backbone, MaskedBackbone):
            raise UserError("The attention classifier needs a BERT or a RoBERTa as its backbone.")
        super().__init__(task, backbone, **settings)
        backbone.freeze_lower(frozen_layers)
        self.head_search_rows = head_search_rows

    def probabilities(self, texts: Sequence[Words]) -> Tensor:
        """`[texts, labels]`."""

        def read(rows: Sequence[Ids]) -> Tensor:
            return self.calibrated(self.score(list(map(Row, rows))).float()).exp().cpu()

        return torch.stack(in_batches(read, [self._framed(each) for each in self._pieces(texts)]))

    def salience(self, texts: Sequence[Words]) -> list[list[float]]:
        """The attention that each word gets in the chosen head."""
        layer, head = self.choices["head"]
        return [weights[layer, head].tolist() for weights in self._word_attention(texts)]

    def keep_from_validation(self, metrics: Mapping[str, float]) -> None:
        super().keep_from_validation(metrics)
        rows = subsample(self.corpus.validation, self.head_search_rows)
        texts = [expanded(words(row.text))[:_LONGEST_SEARCHED] for row in rows]
        with torch.no_grad():
            doubts = self.eval().doubts([text for text in texts if text])
        self.choices["head"] = list(divmod(int(doubts.argmax()), doubts.shape[1]))

    def doubts(self, texts: Sequence[Words]) -> Tensor:
        """`[layers, heads]`: how unsure it is once each head's favourite words are deleted.

        After Sudhakar et al. (2019). Most heads agree, so few of the remainders are distinct.
        """
        remainders: list[Words] = []
        for text, weights in zip(texts, self._word_attention(texts), strict=True):
            count = max(1, round(_DELETED_SHARE * len(text)))
            for deleted in weights.topk(count).indices.flatten(0, 1).tolist():
                remainders.append(tuple(w for at, w in enumerate(text) if at not in deleted))
        low, high = (self.probabilities(remainders) + _SMOOTHING).aminmax(dim=-1)
        return (low / high).view(len(texts), self.backbone.depth, -1).mean(0)

    def _word_attention(self, texts: Sequence[Words]) -> Iterator[Tensor]:
        """For each text, `[layers, heads, words]`. A word gets the most of its pieces."""
        pieces = self._pieces(texts)
        rows = list(map(self._framed, pieces))
        attention = in_batches(self.backbone.first_token_attention, rows)
        for own, weights in zip(pieces, attention, strict=True):
            weights = weights[..., 1:-1].cpu()
            owners = torch.arange(len(own)).repeat_interleave(torch.tensor(list(map(len, own))))
            index = owners[: weights.shape[-1]].expand_as(weights)
            by_word = weights.new_zeros(*weights.shape[:2], len(own))
            yield by_word.scatter_reduce(-1, index, weights, "amax")

    def _pieces(self, texts: Sequence[Words]) -> list[list[Ids]]:
        forms = list(dict.fromkeys(chain(*texts))) or [""]
        known = dict(zip(forms, self.backbone.tokenizer.mid_sentence(forms), strict=True))
        return [[known[form] for form in text] for text in texts]

    def _framed(self, pieces: Sequence[Ids]) -> Ids:
        ids = tuple(chain(*pieces))[: self.max_length - 2]
        return self.backbone.opening + ids + self.backbone.separator
