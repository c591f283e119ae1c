"""A finished run, ready to rewrite text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import torch

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example, language_of
from sentilab.datamodules.labels import OPPOSITE, pole
from sentilab.errors import UserError
from sentilab.lightning_modules.rewriter import Rewriter
from sentilab.loaded import OneOrEach, checked_texts, for_each, method_on_device

_BATCH_SIZE = 64


@dataclass(frozen=True)
class Rewrite:
    text: str
    target: str
    output: str


class Reworder:
    def __init__(self, run_dir: str | Path, device: str | None = None) -> None:
        method = method_on_device(run_dir, device)
        assert isinstance(method, Rewriter)
        self.method = method

    def rewrite(
        self, texts: Iterable[str], target: OneOrEach = None, batch_size: int = _BATCH_SIZE
    ) -> list[Rewrite]:
        """One result for each text, in order. `target` is one polarity, or one for each text."""
        texts = checked_texts(texts, "rewrite")
        targets = [pole(each, "target=") for each in for_each(target, "target", len(texts))]
        self.check_language(texts)
        return self.answer(texts, targets, batch_size)

    def predict(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UserError("This run rewrites text. Use rewrite(texts, target='positive').")

    def check_language(self, texts: Sequence[str]) -> None:
        own = self.method.task.language
        if any(map(str.isalpha, "".join(texts))) and (found := language_of(texts)) != own:
            raise UserError(f"This run rewrites {own} text, and this is {found}. Use another run.")

    def answer(
        self, texts: Sequence[str], targets: Sequence[str], batch_size: int = _BATCH_SIZE
    ) -> list[Rewrite]:
        """`rewrite`, for arguments that have been checked."""
        examples = [Example(str(at), text, OPPOSITE[targets[at]]) for at, text in enumerate(texts)]
        outputs = list(texts)
        with torch.inference_mode():
            for batch in by_length(examples, batch_size):
                for answer in self.method.answers(self.method.collate(batch)):
                    outputs[int(answer.example.id)] = answer.output
        return list(map(Rewrite, texts, targets, outputs))
