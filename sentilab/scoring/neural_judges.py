"""Pretrained judges of sentiment and of fluency. They read naturally spelled text."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import torch
import transformers
from more_itertools import constrained_batches, map_reduce
from torch import Tensor

from sentilab.networks.linear import replace_linears
from sentilab.networks.pretrained import load_pretrained
from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words

_TOKENS_AT_ONCE = 768
_MAX_TOKENS = 512
_MASKS_APART = 7  # so that about as many tokens are masked as in BERT's pretraining

T = TypeVar("T")


class _Reader(ABC, Generic[T]):
    """Reads each distinct text once, among texts of its own length, so that none is padded."""

    def __init__(self, auto: Any, folder: Path) -> None:
        model, self.tokenizer = load_pretrained(auto, folder)
        replace_linears(model)
        self.model = model.to("cuda" if torch.cuda.is_available() else "cpu")
        self._known: dict[Words, T] = {}

    @abstractmethod
    def _read(self, ids: Tensor) -> list[T]: ...

    def _encode(self, texts: list[str]) -> list[list[int]]:
        return self.tokenizer(
            texts, truncation=True, max_length=_MAX_TOKENS, split_special_tokens=True
        ).input_ids

    def __call__(self, texts: Sequence[Words]) -> list[T]:
        with torch.inference_mode():
            for batch in self._batches([t for t in dict.fromkeys(texts) if t not in self._known]):
                new, ids = zip(*batch, strict=True)
                answers = self._read(torch.tensor(ids, device=self.model.device))
                self._known.update(zip(new, answers, strict=True))
        return [self._known[text] for text in texts]

    def _batches(self, texts: list[Words]) -> Iterator[Sequence[tuple[Words, list[int]]]]:
        def length(row: tuple[Words, list[int]]) -> int:
            return len(row[1])

        rows = zip(texts, self._encode(list(map(spelled, texts))) if texts else [], strict=True)
        for alike in map_reduce(rows, length).values():
            yield from constrained_batches(alike, _TOKENS_AT_ONCE, get_len=length, strict=False)


class SentimentModel(_Reader[str]):
    """`labels` are the polarities of a sequence classifier's outputs."""

    def __init__(self, folder: Path, labels: Sequence[str]) -> None:
        super().__init__(transformers.AutoModelForSequenceClassification, folder)
        self.labels = labels

    def _read(self, ids: Tensor) -> list[str]:
        return [self.labels[index] for index in self.model(ids).logits.argmax(1).tolist()]


class CausalLoss(_Reader[float]):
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


class PseudoLoss(_Reader[float]):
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
