"""What the language model says of a sentence, in nats."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sentilab.text.tokens import Words


class Likelihood(NamedTuple):
    by_label: Sequence[float]  # its log-probability as a negative sentence, and as a positive one
    by_chance: float  # that of drawing its words by their frequencies alone

    def sentiment(self, positive: bool) -> float:
        """The log-odds of this label."""
        return self.by_label[positive] - self.by_label[not positive]

    def cohesion(self, positive: bool) -> float:
        """How well its words go together. Plain likelihood rewards dropping every rare word."""
        return self.by_label[positive] - self.by_chance


Likelihoods = Callable[[Sequence[Words]], Sequence[Likelihood]]
