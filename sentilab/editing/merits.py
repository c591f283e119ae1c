"""How good a proposal is. The weights were set on Yelp's validation sentences."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sentilab.editing.edits import Edits
from sentilab.editing.proposals import Proposal
from sentilab.text.tokens import Words


class Rated(NamedTuple):
    """A proposal, as the language model reads it."""

    edits: Edits
    words: Words
    gain: float
    sentiment: float  # the log-odds of the target
    cohesion: float  # over the source's
    changed: float  # the share of the two sentences' letters that is in the edits


class Check(NamedTuple):
    """A sentence, as the tagger reads it."""

    sentiment: float  # the log-odds of the target
    settled: float  # the log-probability that it wants no further edit


def rated(
    source: Words, proposal: Proposal, positive: bool, cohesion: Mapping[Words, Sequence[float]]
) -> Rated:
    gain, edits, words = proposal
    before, after = max(cohesion[source]), cohesion[words][positive]
    sentiment = after - cohesion[words][not positive]
    moved = sum(len("".join(source[a:b] + new)) + 2 for a, b, new in edits)
    changed = moved / (len("".join(source + words)) + 2 * len(edits))
    return Rated(edits, words, gain, sentiment, after - before, changed)


def promise(one: Rated) -> float:
    return merit(one, Check(one.sentiment, 0))


def merit(one: Rated, check: Check) -> float:
    flips = _log_sigmoid(0.7 * check.sentiment + 0.3 * one.sentiment - 3.5)
    return flips + 0.15 * one.gain + 0.2 * one.cohesion - 7 * one.changed


def confidence(one: Rated, check: Check) -> float:
    return math.exp(_log_sigmoid(0.7 * check.sentiment + 0.3 * one.sentiment - 3.5))


def _log_sigmoid(logit: float) -> float:
    return min(logit, 0) - math.log1p(math.exp(-abs(logit)))


def sigmoid(logit: float) -> float:
    return math.exp(_log_sigmoid(logit))
