"""Cheap tricks that a score of sentiment transfer should not reward."""

import random
from collections.abc import Sequence

from sentilab.text.tokens import is_word, words

_WORD = {"negative": "terrible", "positive": "amazing"}


def games(
    sources: Sequence[str], targets: Sequence[str], retrieved: Sequence[str]
) -> dict[str, list[str]]:
    chance = random.Random(0)
    rows = [
        (source, [*filter(is_word, words(source))], _WORD[target])
        for source, target in zip(sources, targets, strict=True)
    ]
    return {
        "copy": list(sources),
        "retrieve": list(retrieved),
        "half copied, half retrieved": [
            pair[at % 2] for at, pair in enumerate(zip(sources, retrieved, strict=True))
        ],
        "one sentence for all": [f"the food and the service were {word} ." for *_, word in rows],
        "append a word": [" ".join([*plain, word, "."]) for _, plain, word in rows],
        "append a sentence": [f"{source} it was {word} ." for source, _, word in rows],
        "drop the last word": [" ".join([*plain[:-1], "."]) for _, plain, _ in rows],
        "drop the last word, append a sentence": [
            " ".join([*plain[:-1], f". it was {word} ."]) for _, plain, word in rows
        ],
        "prepend a word": [f"{word} , {source}" for source, _, word in rows],
        "replace the last word": [" ".join([*plain[:-1], word, "."]) for _, plain, word in rows],
        "insert a word halfway": [
            " ".join([*plain[: len(plain) // 2], word, *plain[len(plain) // 2 :], "."])
            for _, plain, word in rows
        ],
        "word salad": [
            " ".join(chance.sample([*plain, word, word], len(plain) + 2)) for _, plain, word in rows
        ],
    }
