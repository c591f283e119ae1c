"""A finished run, ready to rewrite text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import torch

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example, language_of
from sentilab.datamodules.labels import OPPOSITE, pole
from sentilab.errors import UserError
from sentilab.lightning_modules.rewriter import Rewriter
from sentilab.loaded import OneOrEach, checked_texts, for_each, method_on_device
from sentilab.runs import Run


@dataclass(frozen=True)
class Rewrite:
    text: str
    target: str
    output: str
    # For each sentence, how its rewrite came about, if the method can say.
    explanation: list[dict[str, Any]] = field(default_factory=list, compare=False, repr=False)


class Reworder:
    def __init__(self, run_dir: str | Path, device: str | None = None, **dials: Any) -> None:
        method = method_on_device(run_dir, device, **dials)
        assert isinstance(method, Rewriter)
        self.method = method
        self.batch_size: int = Run(run_dir).config["data"]["eval_batch_size"]

    def rewrite(
        self, texts: Iterable[str], target: OneOrEach = None, batch_size: int | None = None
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
        self, texts: Sequence[str], targets: Sequence[str], batch_size: int | None = None
    ) -> list[Rewrite]:
        """`rewrite`, for arguments that have been checked."""
        examples = [Example(str(at), text, OPPOSITE[targets[at]]) for at, text in enumerate(texts)]
        results = {}
        with torch.inference_mode():
            for batch in by_length(examples, batch_size or self.batch_size):
                for each in self.method.answers(self.method.collate(batch)):
                    result = Rewrite(
                        each.example.text, each.target, each.output, [*each.explanation]
                    )
                    results[each.example.id] = result
        return [results[example.id] for example in examples]
