"""A finished run, ready to rewrite text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import torch
from pydantic import NonNegativeInt

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example, language_of
from sentilab.datamodules.labels import pole
from sentilab.editing.versions import Change, Version
from sentilab.errors import UserError
from sentilab.lightning_modules.rewriter import Rewriter, Rewritten
from sentilab.loaded import OneOrEach, checked_texts, for_each, method_on_device
from sentilab.runs import Run
from sentilab.settings import checked
from sentilab.text.polarity import OPPOSITE


@dataclass(frozen=True)
class Rewrite:
    text: str
    target: str
    output: str
    # For each sentence, how its rewrite came about, if the method can say.
    explanation: list[dict[str, Any]] = field(default_factory=list, compare=False, repr=False)
    # The rest is the editor's alone.
    edits: tuple[Change, ...] = ()
    confidence: float | None = None
    confident: bool | None = None  # false, if it found no good rewrite
    alternatives: list[Version] = field(default_factory=list, hash=False)


class Reworder:
    def __init__(self, run_dir: str | Path, device: str | None = None, **dials: Any) -> None:
        method = method_on_device(run_dir, device, **dials)
        assert isinstance(method, Rewriter)
        self.method = method
        self.batch_size: int = Run(run_dir).config["data"]["eval_batch_size"]

    def rewrite(
        self,
        texts: Iterable[str],
        target: OneOrEach = None,
        batch_size: int | None = None,
        alternatives: int = 0,
    ) -> list[Rewrite]:
        """One result for each text, in order. `target` is one polarity, or one for each text.

        The editor adds up to `alternatives` other rewrites to each.
        """
        texts = checked_texts(texts, "rewrite")
        targets = [pole(each, "target=") for each in for_each(target, "target", len(texts))]
        self.check_language(texts)
        return self.answer(
            texts, targets, batch_size, checked(alternatives, NonNegativeInt, "alternatives")
        )

    def predict(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UserError("This run rewrites text. Use rewrite(texts, target='positive').")

    def check_language(self, texts: Sequence[str]) -> None:
        own = self.method.task.language
        if any(map(str.isalpha, "".join(texts))) and (found := language_of(texts)) != own:
            raise UserError(f"This run rewrites {own} text, and this is {found}. Use another run.")

    def answer(
        self,
        texts: Sequence[str],
        targets: Sequence[str],
        batch_size: int | None = None,
        alternatives: int = 0,
    ) -> list[Rewrite]:
        """`rewrite`, for arguments that have been checked."""
        examples = [Example(str(at), text, OPPOSITE[targets[at]]) for at, text in enumerate(texts)]
        method = self.method
        results: dict[str, Rewrite] = {}
        with torch.inference_mode():
            for batch in map(method.collate, by_length(examples, batch_size or self.batch_size)):
                answers = (
                    method.with_alternatives(batch, alternatives)
                    if alternatives
                    else method.answers(batch)
                )
                results |= {each.example.id: _result(each) for each in answers}
        return [results[example.id] for example in examples]


def _result(answer: Rewritten) -> Rewrite:
    own = answer.edited._asdict() if answer.edited else {}
    return Rewrite(answer.example.text, answer.target, answer.output, [*answer.explanation], **own)
