"""How good a proposal is. The weights were set on Yelp's validation sentences."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from sentilab.editing.edits import Edits
from sentilab.editing.likelihood import Likelihood
from sentilab.editing.proposals import Proposal
from sentilab.text.tokens import Words


class Rated(NamedTuple):
    """A proposal, as the language model reads it."""

    edits: Edits
    words: Words
    gain: float
    sentiment: float  # the log-odds of the target
    cohesion: float  # over the source's, and at most zero: more would be earned by padding
    strain: float  # its loss a token, over the source's
    cost: float  # of what it removes and adds


class Check(NamedTuple):
    """A sentence, as the tagger reads it."""

    sentiment: float  # the log-odds of the target
    settled: float  # the log-probability that it wants no further edit


def rated(
    source: Words, proposal: Proposal, positive: bool, known: Mapping[Words, Likelihood]
) -> Rated:
    gain, edits, words = proposal
    old, new = known[source], known[words]
    was = old.sentiment(True) > 0
    cohesion = min(0, new.cohesion(positive) - old.cohesion(was) - (len(words) - len(source)) / 2)
    strain = old.by_label[was] / (len(source) + 1) - new.by_label[positive] / (len(words) + 1)
    removed = sum(len("".join(source[start:stop])) for start, stop, _ in edits)
    added = sum(len("".join(edit.words)) + 3 for edit in edits)
    cost = (6 * removed + added) / len("".join(source))
    return Rated(edits, words, gain, new.sentiment(positive), cohesion, strain, cost)


def promise(one: Rated) -> float:
    """Its merit before the tagger has checked it, whose odds run higher."""
    return merit(one, Check(one.sentiment + 1, 0))


def merit(one: Rated, check: Check) -> float:
    flips = _log_sigmoid(_sentiment(one, check) - 4)
    reads = 2 * _log_sigmoid(2 - 2.5 * one.strain) + 0.12 * one.cohesion + 0.22 * one.gain
    return flips + reads - one.cost


def confidence(one: Rated, check: Check) -> float:
    """That it has the target's sentiment, wants no further edit, and reads well."""
    reads = sigmoid(1.5 + 0.4 * one.gain + 0.15 * one.cohesion)
    return sigmoid(_sentiment(one, check) - 1.5) * math.exp(check.settled) * reads


def _sentiment(one: Rated, check: Check) -> float:
    return 0.7 * check.sentiment + 0.3 * one.sentiment


def _log_sigmoid(logit: float) -> float:
    return min(logit, 0) - math.log1p(math.exp(-abs(logit)))


def sigmoid(logit: float) -> float:
    return math.exp(_log_sigmoid(logit))
