"""The baseline that is always fluent, after Li, Jia, He and Liang's (2018) RetrieveOnly."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Task
from sentilab.errors import UserError
from sentilab.files import write_json
from sentilab.lightning_modules.rewriter import Rewriter
from sentilab.text.tokens import Words

_FILE = "sentences.json"


class Retrieve(Rewriter):
    """Answers with the target's training sentence that is nearest by TF-IDF, polar words aside.

    Li et al. set aside n-grams of up to four words; single words need no search for spans.
    """

    def __init__(
        self, task: Task, *, salience: Annotated[float, Field(gt=1)], **settings: Any
    ) -> None:
        super().__init__(task, **settings)
        self.salience = salience

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        found: dict[str, set[str]] = {label: set() for label in self.task.labels}
        for sentence in self.collate(corpus.train).sentences:
            found[sentence.label].add(" ".join(sentence.words))
        if not all(found.values()):
            raise UserError(f"{corpus.name} needs training sentences of both polarities.")
        self._index({label: sorted(some) for label, some in found.items()})
        return {}

    def save_files(self, folder: Path) -> None:
        write_json(folder / _FILE, self.sentences)

    def load_files(self, folder: Path) -> None:
        self._index(json.loads((folder / _FILE).read_bytes()))

    def _index(self, sentences: dict[str, list[str]]) -> None:
        self.sentences = sentences
        first, second = sentences.values()
        self.counter = CountVectorizer(analyzer=str.split, binary=True, dtype=np.float32)
        counts = self.counter.fit_transform(first + second)
        parts = counts[: len(first)], counts[len(first) :]
        a, b = (part.sum(0).A1 + 1 for part in parts)
        is_polar = np.abs(np.log(a / b * len(second) / len(first))) > np.log(self.salience)
        self.weights = np.where(is_polar, 0, np.log((counts.shape[0] + 3) / (a + b)))
        self.vectors = {
            label: normalize(part.multiply(self.weights)).T.tocsr()
            for label, part in zip(sentences, parts, strict=True)
        }

    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> Sequence[Words]:
        queries = self.counter.transform(map(" ".join, sentences)).multiply(self.weights).tocsr()
        outputs = []
        for (start, end), target in zip(pairwise(queries.indptr), targets, strict=True):
            # Singly, since a product of two sparse matrices is slow where its result is dense.
            likeness = queries.data[start:end] @ self.vectors[target][queries.indices[start:end]]
            outputs.append(tuple(self.sentences[target][likeness.argmax()].split()))
        return outputs
