"""A finished run, ready to label text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import torch

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example, tidy
from sentilab.errors import UserError
from sentilab.lightning_modules.classifier import Classifier
from sentilab.loaded import OneOrEach, checked_texts, for_each, method_on_device
from sentilab.tables.columns import fold

# The most rows and characters in a batch.
_CPU_BATCH = 32, 1200  # a larger one's states no longer fit in the processor's cache
_GPU_BATCH = 256, 16_000  # a smaller one leaves the GPU waiting for its next kernel


@dataclass(frozen=True)
class Prediction:
    text: str
    label: str | None = None  # None for a blank text or aspect, or a text that cannot be read
    scores: dict[str, float] = field(default_factory=dict)  # each label's probability
    cut: bool = False  # whether the text was too long, so that only part of it was read
    aspect: str | None = None
    words: tuple[str, ...] = ()  # the predicted label's likeliest words, from implicit_prompt


class Predictor:
    def __init__(self, run_dir: str | Path, device: str | None = None, **dials: Any) -> None:
        method = method_on_device(run_dir, device, **dials)
        assert isinstance(method, Classifier)
        self.method = method
        self.labels = method.task.labels
        self.domains = method.task.domains
        self._domain_by_key = {fold(domain): domain for domain in self.domains}

    def predict(
        self,
        texts: Iterable[str],
        domain: OneOrEach = None,
        batch_size: int | None = None,
        *,
        aspect: OneOrEach = None,
    ) -> list[Prediction]:
        """One result for each text, in order.

        `domain` is one of `self.domains`, or one for each text. A text without a domain gets the
        mean of all the domains' scores. A run that was trained on aspects needs `aspect`, likewise
        one for all the texts or one for each.
        """
        texts = checked_texts(texts, "predict")
        if self.method.task.aspects and aspect is None:
            raise UserError(
                "This run labels aspects. Name them, as in predict(texts, aspect='food')."
            )
        if aspect is not None and not self.method.task.aspects:
            raise UserError("This run labels whole texts. Leave the aspect out.")
        domains = [each and self.domain(each) for each in for_each(domain, "domain", len(texts))]
        self.check_language(texts)
        return self.answer(texts, domains, for_each(aspect, "aspect", len(texts)), batch_size)

    def rewrite(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UserError("This run labels text, and does not rewrite it. Use predict(texts).")

    def find_domain(self, name: str) -> str | None:
        return self._domain_by_key.get(fold(name))

    def domain(self, name: str) -> str:
        if found := self.find_domain(name):
            return found
        raise UserError(f"This run has no domain {name!r}. Give none, or one of {self.domains}.")

    def check_language(self, texts: Iterable[str]) -> None:
        self.method.backbone.tokenizer.check_coverage(list(map(tidy, texts)))

    def answer(
        self,
        texts: Sequence[str],
        domains: Sequence[str | None],
        aspects: Sequence[str | None],
        batch_size: int | None = None,
    ) -> list[Prediction]:
        """`predict`, for arguments that have been checked."""
        results = [Prediction(text, aspect=a) for text, a in zip(texts, aspects, strict=True)]
        examples = [
            Example(str(at), tidy(text), domain=domains[at], aspect=tidy(aspects[at] or "") or None)
            for at, text in enumerate(texts)
        ]
        unreadable = self.method.backbone.tokenizer.unreadable([e.text for e in examples])
        examples = [
            example
            for example, lost in zip(examples, unreadable, strict=True)
            if example.text and not lost and (example.aspect or not self.method.task.aspects)
        ]
        rows, characters = _CPU_BATCH if self.method.device.type == "cpu" else _GPU_BATCH
        with torch.inference_mode():
            for batch in by_length(examples, batch_size or rows, characters):
                for answer in self.method.answers(self.method.collate(batch)):
                    at, said = int(answer.example.id), self.method.describe(answer)
                    label, scores = said["prediction"], said["scores"]
                    results[at] = Prediction(
                        texts[at], label, scores, answer.cut, aspects[at], answer.words
                    )
        return results
