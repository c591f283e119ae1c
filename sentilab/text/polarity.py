"""The two poles, and how much commoner each word is under one than under the other."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain

OPPOSITE = {"negative": "positive", "positive": "negative"}


def polarities[Word: Hashable](
    texts: Mapping[str, Sequence[Sequence[Word]]], smoothing: float = 5
) -> dict[Word, float]:
    """The log of each word's frequency in the positive texts, over that in the negative ones.

    `smoothing` sightings are added under each label, so that no rare word is polar by chance.
    """
    good, bad = (Counter(chain.from_iterable(texts[pole])) for pole in ("positive", "negative"))
    in_good, in_bad = max(1, good.total()), max(1, bad.total())
    floor = smoothing / max(in_good, in_bad)
    return {
        word: math.log((good[word] / in_good + floor) / (bad[word] / in_bad + floor))
        for word in good | bad
    }
