"""Pretrained judges of sentiment and of fluency. They read naturally spelled text."""

import math
from collections.abc import Sequence
from pathlib import Path

import torch
import transformers
from torch import Tensor

from sentilab.networks.reading import ClassProbabilities, Reader
from sentilab.text.tokens import Words

_MASKS_APART = 7  # so that about as many tokens are masked as in BERT's pretraining


class SentimentModel:
    """`labels` are the polarities of a sequence classifier's outputs."""

    def __init__(self, folder: Path, labels: Sequence[str]) -> None:
        self.probabilities = ClassProbabilities(folder)
        self.labels = labels

    def __call__(self, texts: Sequence[Words]) -> list[str]:
        return [self.labels[each.index(max(each))] for each in self.probabilities(texts)]


class CausalLoss(Reader[float]):
    """Nats a token. An empty text's are infinite."""

    def __init__(self, folder: Path) -> None:
        super().__init__(transformers.AutoModelForCausalLM, folder)

    def _encode(self, texts: list[str]) -> list[list[int]]:
        start = self.tokenizer.bos_token_id
        start = self.tokenizer.eos_token_id if start is None else start
        return [ids if ids[:1] == [start] else [start, *ids] for ids in super()._encode(texts)]

    def _read(self, ids: Tensor) -> list[float]:
        if ids.shape[1] == 1:
            return [math.inf] * len(ids)
        return _losses(self.model(ids[:, :-1], use_cache=False).logits, ids[:, 1:]).mean(1).tolist()


class PseudoLoss(Reader[float]):
    """Minus a masked model's pseudo-log-likelihood a token, with several tokens masked a pass."""

    def __init__(self, folder: Path) -> None:
        super().__init__(transformers.AutoModelForMaskedLM, folder)

    def _read(self, ids: Tensor) -> list[float]:
        end = ids.shape[1] - 1  # the first and the last token only frame the text
        if end == 1:
            return [math.inf] * len(ids)
        losses = []
        for first in range(1, min(end, 1 + _MASKS_APART)):
            masked, places = ids.clone(), slice(first, end, _MASKS_APART)
            masked[:, places] = self.tokenizer.mask_token_id
            losses.append(_losses(self.model(masked).logits[:, places], ids[:, places]))
        return torch.cat(losses, dim=1).mean(1).tolist()


def language_model(folder: Path) -> CausalLoss | PseudoLoss:
    is_masked = type(transformers.AutoConfig.from_pretrained(folder))
    return (PseudoLoss if is_masked in transformers.MODEL_FOR_MASKED_LM_MAPPING else CausalLoss)(
        folder
    )


def _losses(logits: Tensor, ids: Tensor) -> Tensor:
    """From `[rows, tokens, vocabulary]` and `[rows, tokens]` to `[rows, tokens]`."""
    return logits.logsumexp(-1) - logits.gather(-1, ids[..., None])[..., 0]
