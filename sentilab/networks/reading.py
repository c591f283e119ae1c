"""Run a pretrained model of transformers' over naturally spelled text."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from more_itertools import constrained_batches, map_reduce
from torch import Tensor
lazy import transformers

from sentilab.networks.linear import for_prediction, replace_linears
from sentilab.networks.pretrained import load_pretrained
from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words

_TOKENS_AT_ONCE = 768
_MAX_TOKENS = 512


class Reader[T](ABC):
    """Reads each distinct text once, among texts of its own length, so that none is padded."""

    def __init__(self, auto: Any, folder: Path) -> None:
        model, self.tokenizer = load_pretrained(auto, folder)
        replace_linears(model)
        self.model = for_prediction(model).to("cuda" if torch.cuda.is_available() else "cpu")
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


class ClassProbabilities(Reader[list[float]]):
    def __init__(self, folder: Path) -> None:
        super().__init__(transformers.AutoModelForSequenceClassification, folder)

    def _read(self, ids: Tensor) -> list[list[float]]:
        return self.model(ids).logits.float().softmax(1).tolist()
