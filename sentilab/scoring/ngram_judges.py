"""Linear sentiment classifiers over hashed n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import HashingVectorizer
lazy from sklearn.linear_model import LogisticRegression
lazy from sklearn.naive_bayes import MultinomialNB

from sentilab.text.tokens import Words

_FEATURES = HashingVectorizer(
    tokenizer=tuple,
    token_pattern=None,
    lowercase=False,
    ngram_range=(1, 3),
    n_features=2**21,
    binary=True,
    norm=None,
    alternate_sign=False,
)


@dataclass(frozen=True)
class NgramClassifier:
    weights: NDArray[Any]  # toward positive, one for each hash; the last is the bias

    @classmethod
    def logistic(cls, texts: Sequence[Words], labels: Sequence[str]) -> Self:
        """The scorer's judge."""
        model = LogisticRegression(solver="liblinear", class_weight="balanced", random_state=0)
        model.fit(_FEATURES.transform(texts), np.equal(labels, "positive"))
        return cls(np.append(model.coef_[0], model.intercept_).astype(np.float32))

    @classmethod
    def naive_bayes(cls, texts: Sequence[Words], labels: Sequence[str]) -> Self:
        """A weaker model that is no judge, so that training may select with it."""
        features = _FEATURES.transform(texts)
        seen = np.unique(features.indices)
        model = MultinomialNB().fit(features[:, seen], np.equal(labels, "positive"))
        weights = np.zeros(features.shape[1] + 1, dtype=np.float32)
        weights[seen] = model.feature_log_prob_[1] - model.feature_log_prob_[0]
        return cls(weights)

    def __call__(self, texts: Sequence[Words]) -> list[str]:
        scores = _FEATURES.transform(texts) @ self.weights[:-1] + self.weights[-1]
        return ["positive" if score > 0 else "negative" for score in scores]
