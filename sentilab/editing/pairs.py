"""Make the editor's training pairs, each from one real sentence."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from sentilab.editing.edits import Edits, applied
from sentilab.editing.implying import Fillers
from sentilab.editing.likelihood import Likelihoods
from sentilab.editing.opposites import Opposites
from sentilab.editing.rough import rough_flip
from sentilab.text.tokens import Words

_DRAWS = 5  # rough flips of a sentence, of which the language model picks one
_SURE = 2.5  # the log-odds from which a flip has taken
_SLACK = 6.0  # the cohesion that a flip may lose, and still read well
# The shares of flipped sentences that are also read damaged, in each way. Each costs a pass.
_IMPLIED, _HALF_FLIPPED, _FLIPPED = 0.25, 0.15, 0.3


class Pair(NamedTuple):
    real: Words
    positive: bool  # its label
    flip: Edits  # to be learnt; none, if no good one was found
    damage: Edits  # to be undone, if there is any


def pairs(
    sentences: Sequence[Words],
    labels: Sequence[bool],
    table: Opposites,
    fillers: Fillers,
    likelihoods: Likelihoods,
    chance: Random,
) -> list[Pair]:
    drawn = [
        [*filter(None, dict.fromkeys(rough_flip(*each, table, chance) for _ in range(_DRAWS)))]
        for each in zip(sentences, labels, strict=True)
    ]
    texts = [
        applied(real, flip)
        for real, own in zip(sentences, drawn, strict=True)
        for flip in [(), *own]
    ]
    scores = iter(likelihoods(texts))
    made = []
    for real, positive, flips in zip(sentences, labels, drawn, strict=True):
        before = next(scores).cohesion(positive)
        rated = []
        for flip in flips:
            own = next(scores)
            padding = len(applied(real, flip)) - len(real)  # any word gains a nat from its context
            margin = own.sentiment(not positive)
            ease = own.cohesion(not positive) - before - padding
            merit = min(margin, 2 * _SURE) + min(ease, 0) / 2 + chance.gauss()
            rated.append((merit, margin > _SURE and ease > -_SLACK, flip))
        _, is_good, flip = max(rated, default=(0, False, ()))
        damage = _damage(real, positive, flip, fillers, chance)
        made.append(Pair(real, positive, flip if is_good else (), damage))
    return made


def _damage(real: Words, positive: bool, flip: Edits, fillers: Fillers, chance: Random) -> Edits:
    draw = chance.random()
    if draw < _IMPLIED:
        return fillers.implied(real, positive, flip, chance)
    if draw < _IMPLIED + _HALF_FLIPPED and flip:
        return (chance.choice(flip),)
    return flip if draw < _IMPLIED + _HALF_FLIPPED + _FLIPPED else ()
