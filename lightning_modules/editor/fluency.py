"""The editor's first stage: a language model of each label's sentences."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, NamedTuple

from more_itertools import chunked
from pydantic import Field, PositiveInt
from torch import Tensor

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example, Task
from sentilab.editing.likelihood import Likelihood
from sentilab.lightning_modules.sentence_method import SentenceMethod
from sentilab.lightning_modules.sentences import Sentences, is_positive
from sentilab.networks.language_model import LabelledLanguageModel
from sentilab.networks.packing import Ids
from sentilab.settings import ShareUnderOne
from sentilab.text.contractions import expanded
from sentilab.text.tokens import Words, words
from sentilab.text.vocabulary import END, RESERVED, Vocabulary, commonest_words

_ROWS_AT_ONCE = 1024


class Read(NamedTuple):
    example: Example
    log_prob: float
    tokens: int


class Fluency(SentenceMethod):
    def __init__(
        self,
        task: Task,
        *,
        max_tokens: PositiveInt,
        max_words: Annotated[int, Field(ge=10)],
        embedding: PositiveInt,
        width: Annotated[int, Field(ge=4)],
        dropout: ShareUnderOne,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.max_tokens, self.max_words = max_tokens, max_words
        self.network = LabelledLanguageModel(RESERVED + max_words, embedding, width, dropout)

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        texts = [expanded(words(row.text)) for row in corpus.train]
        known = commonest_words(texts, self.max_words, min_count=2)
        counts = Counter(chain.from_iterable(map(Vocabulary(known).ids, texts)))
        counts[END] = len(texts)
        return {"words": known, "counts": [counts[at] for at in range(RESERVED + len(known))]}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.choices["words"])

    @cached_property
    def _rarities(self) -> list[float]:
        total = sum(self.choices["counts"])
        return [math.log(total / (count + 1)) for count in self.choices["counts"]]

    def likelihoods(self, sentences: Sequence[Words]) -> list[Likelihood]:
        """Of sentences whose contractions are written out."""
        self.eval()
        rows = list(map(self._row, sentences))
        by_label: dict[Ids, list[float]] = {}
        for alike in chunked(sorted({*rows}), _ROWS_AT_ONCE):  # sorted, they share beginnings
            by_label |= zip(alike, self.network.under_both(alike).tolist(), strict=True)
        return [Likelihood(by_label[row], -sum(self._rarities[w] for w in row[1:])) for row in rows]

    def loss(self, batch: Sentences) -> Tensor:
        return -self._log_probs(batch).sum() / sum(len(text) + 1 for text in batch.texts)

    def answers(self, batch: Sentences) -> list[Read]:
        sums, tokens = [0.0] * len(batch), [0] * len(batch)
        log_probs = self._log_probs(batch).tolist() if batch.sentences else []
        for sentence, log_prob in zip(batch.sentences, log_probs, strict=True):
            sums[sentence.row] += log_prob
            tokens[sentence.row] += len(sentence.words) + 1
        return list(map(Read, batch.examples, sums, tokens, strict=True))

    def summarise(self, answers: list[Read], split: str) -> dict[str, float]:
        tokens = max(1, sum(answer.tokens for answer in answers))
        return {"loss": -sum(answer.log_prob for answer in answers) / tokens, "rows": len(answers)}

    def output(self, answer: Read) -> dict[str, Any]:
        return {"id": answer.example.id, "log_prob": answer.log_prob}

    def _log_probs(self, batch: Sentences) -> Tensor:
        positive = is_positive([each.label for each in batch.sentences], self.device)
        return self.network([self._row(expanded(text)) for text in batch.texts], positive)

    def _row(self, sentence: Words) -> Ids:
        return (END, *self.vocabulary.ids(sentence), END)
