"""How much commoner each word is under one label than under the other."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

from sentilab.text.tokens import Words

_SMOOTHING = 5  # sightings added under each label, so that no rare word is polar by chance


def polarities(texts: Mapping[str, Sequence[Words]]) -> dict[str, float]:
    """The log of each word's frequency in the positive texts, over that in the negative ones."""
    good, bad = (Counter(chain.from_iterable(texts[pole])) for pole in ("positive", "negative"))
    in_good, in_bad = max(1, good.total()), max(1, bad.total())
    floor = _SMOOTHING / max(in_good, in_bad)
    return {
        word: math.log((good[word] / in_good + floor) / (bad[word] / in_bad + floor))
        for word in good | bad
    }
