"""A batch of examples as tokenised sentences, which is what rewriters and their stages read."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import torch

from sentilab.datamodules.examples import Example, language_of
from sentilab.networks.sending import sent
from sentilab.text.polarity import OPPOSITE
from sentilab.text.sentences import sentence_spans
from sentilab.text.tokens import Words, words


class Sentence(NamedTuple):
    row: int  # its example's place in the batch
    span: slice  # of that example's text
    words: Words
    label: str  # the example's; it is to be rewritten to the opposite


@dataclass(frozen=True)
class Sentences:
    examples: Sequence[Example]
    sentences: list[Sentence]

    @classmethod
    def split(cls, examples: Sequence[Example], max_tokens: int, language: str) -> Self:
        """A sentence without letters, or in another language, is left out."""
        sentences = [
            Sentence(row, span, words(text), str(example.label))
            for row, example in enumerate(examples)
            for span in sentence_spans(example.text, max_tokens)
            if any(map(str.isalpha, text := example.text[span])) and language_of([text]) == language
        ]
        return cls(examples, sentences)

    @property
    def texts(self) -> list[Words]:
        return [sentence.words for sentence in self.sentences]

    def __len__(self) -> int:
        return len(self.examples)

    def to(self, *args: Any, **kwargs: Any) -> Self:
        return self


def is_positive(labels: Sequence[str], device: torch.device) -> torch.Tensor:
    return sent([label == "positive" for label in labels], device)


def words_by_pole(rows: Sequence[Example]) -> dict[str, list[Words]]:
    return {pole: [words(row.text) for row in rows if row.label == pole] for pole in OPPOSITE}
