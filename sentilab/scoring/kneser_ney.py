"""Estimate an interpolated modified Kneser-Ney model as KenLM's `lmplz` does, and write ARPA."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

_SPECIAL = ("<unk>", "<s>", "</s>")
_START, _END = 1, 2
_FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)  # lmplz's, for too little text to estimate them

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass
class Grams:
    """The distinct n-grams of one order. `context` and `suffix` index the order below."""

    context: Integers  # all but the last word
    suffix: Integers  # all but the first word
    word: Integers
    count: Integers


def write_arpa(sentences: Iterable[Sequence[str]], order: int, path: Path) -> None:
    """The order is lower where no sentence is long enough for it."""
    vocabulary = {word: index for index, word in enumerate(_SPECIAL)}
    orders = count_grams(sentences, order, vocabulary)
    probabilities, backoffs = _estimate(orders)
    spellings = np.array(list(vocabulary), dtype=object)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write("\\data\\\n")
        file.writelines(f"ngram {n}={len(grams.word)}\n" for n, grams in enumerate(orders, 1))
        names = spellings
        for n, grams in enumerate(orders, 1):
            if n > 1:
                names = names[grams.context] + " " + spellings[grams.word]
            columns = [np.log10(probabilities[n - 1]).tolist(), names]
            columns += [np.log10(backoffs[n - 1]).tolist()] if n < len(orders) else []
            line = "%.7f\t%s\t%.7f\n" if n < len(orders) else "%.7f\t%s\n"
            file.write(f"\n\\{n}-grams:\n")
            file.writelines(map(line.__mod__, zip(*columns, strict=True)))
        file.write("\n\\end\\\n")


def count_grams(
    sentences: Iterable[Sequence[str]], order: int, vocabulary: dict[str, int]
) -> list[Grams]:
    """With Kneser-Ney's counts: below the top order, how many different words precede a gram."""
    flat: list[int] = []
    for sentence in sentences:
        flat += [_START, *(vocabulary.setdefault(w, len(vocabulary)) for w in sentence), _END]
    words, size = np.array(flat), len(vocabulary)
    nothing = np.zeros(size, dtype=np.int64)
    orders = [Grams(nothing, nothing, np.arange(size), np.bincount(words, minlength=size))]
    ending_at = words  # the gram of the latest order that ends at each place, or -1
    while len(orders) < order:
        places = np.flatnonzero((ending_at[:-1] >= 0) & (words[1:] != _START)) + 1
        if not len(places):
            break
        keys, first, gram, count = np.unique(
            ending_at[places - 1] * size + words[places], True, True, True
        )
        orders.append(Grams(keys // size, ending_at[places[first]], keys % size, count))
        ending_at = np.full(len(words), -1)
        ending_at[places] = gram
    for lower, higher in pairwise(orders):
        preceded = np.bincount(higher.suffix, minlength=len(lower.count))
        lower.count = np.where(preceded, preceded, lower.count)  # nothing precedes a start
    orders[0].count[_START] = 0
    return orders


def discounts(counts: Integers) -> Floats:
    """What is taken from a count of 0, 1, 2, and 3 or more (Chen and Goodman 1998)."""
    seen = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    if seen.all():
        k = np.arange(1, 4)
        found = k - (k + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
        if (found > 0).all():
            return np.array([0, *found])
    return np.array(_FALLBACK_DISCOUNTS)


def _estimate(orders: Sequence[Grams]) -> tuple[list[Floats], list[Floats]]:
    """Each gram's probability, and the weight that it leaves to the order below as a context."""
    probabilities = [np.array([1 / (len(orders[0].word) - 1)])]  # uniform, but for the start
    backoffs = []
    for grams in orders:
        lower = probabilities[-1]
        taken = discounts(grams.count)[np.minimum(grams.count, 3)]
        total = np.bincount(grams.context, grams.count, len(lower))
        freed = np.bincount(grams.context, taken, len(lower))
        backoff = np.divide(freed, total, out=np.ones(len(lower)), where=total > 0)
        own = (grams.count - taken) / total[grams.context]
        probabilities.append(own + backoff[grams.context] * lower[grams.suffix])
        backoffs.append(backoff)
    return probabilities[1:], backoffs[1:]
