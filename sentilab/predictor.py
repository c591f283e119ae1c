"""A finished run, ready to label text."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import torch

from sentilab.assembly import load_method
from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example
from sentilab.errors import UserError
from sentilab.lightning_modules.classifier import Classifier
from sentilab.runs import Run


@dataclass(frozen=True)
class Prediction:
    text: str
    label: str | None  # None for a blank text
    scores: dict[str, float]  # each label's probability; empty for a blank text
    cut: bool = False  # whether the text was too long, and lost its end


class Predictor:
    def __init__(self, run_dir: str | Path, device: str | None = None) -> None:
        method = load_method(Run.open(run_dir))
        assert isinstance(method, Classifier)
        device = device or ("cuda" if torch.cuda.is_available() else "cpu")
        try:
            torch.empty(0, device=device)
        except (RuntimeError, AssertionError) as error:
            raise UserError(f"This machine has no device {device}. Try cpu.") from error
        self.method = method.to(device)
        self.labels = method.task.labels
        self.domains = method.task.domains

    def predict(
        self,
        texts: Iterable[str],
        domain: str | Iterable[str | None] | None = None,
        batch_size: int = 32,
    ) -> list[Prediction]:
        """One result for each text, in order.

        `domain` is one of `self.domains`, or one for each text. A text without a domain gets the
        mean of all the domains' scores.
        """
        if isinstance(texts, str):
            raise UserError("predict takes a list of texts. For one text, write predict([text]).")
        texts = list(texts)
        for position, text in enumerate(texts):
            if not isinstance(text, str):
                raise UserError(f"Text {position} is {text!r}. Every text must be a string.")
        domains = self._domain_of_each(domain, len(texts))
        examples = [
            Example(str(position), text.strip(), domain=domains[position])
            for position, text in enumerate(texts)
            if text.strip()
        ]
        self.method.backbone.tokenizer.check_coverage(texts)
        results = [Prediction(text, None, {}) for text in texts]
        with torch.inference_mode():
            for batch in map(self.method.collate, by_length(examples, batch_size)):
                scored = zip(batch.examples, self.method(batch).cpu(), batch.cut, strict=True)
                for example, log_probs, cut in scored:
                    position, said = int(example.id), self.method.describe(log_probs)
                    text = texts[position]
                    results[position] = Prediction(text, said["prediction"], said["scores"], cut)
        return results

    def _domain_of_each(
        self, domain: str | Iterable[str | None] | None, count: int
    ) -> list[str | None]:
        domains = [domain] * count if domain is None or isinstance(domain, str) else list(domain)
        if len(domains) != count:
            raise UserError(f"There are {count} texts and {len(domains)} domains. Give one each.")
        if unknown := set(domains) - {None, *self.domains}:
            raise UserError(
                f"This run has no domain {unknown.pop()!r}. Give none, or one of {self.domains}."
            )
        return domains
