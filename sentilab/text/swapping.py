"""Training noise that gives a sentence the other sentiment, roughly, by swapping polar words."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain

from sentilab.text.polarity import OPPOSITE, polarities
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words, is_word

_NEGATING_SHARE = 0.25  # of the positive sentences, which get a negator in place of a swap

_Context = tuple[str | None, str | None]  # the words to the left and right; None: any


class Swapper:
    """A word is polar if it is `salience` times as common under one label as under the other."""

    def __init__(self, texts: Mapping[str, Sequence[Words]], salience: float) -> None:
        ratios = polarities(texts)
        self.polar = {
            label: {
                word
                for word, ratio in ratios.items()
                if sign * ratio >= math.log(salience) and is_word(word) and word not in NEGATORS
            }
            for label, sign in (("negative", -1), ("positive", 1))
        }
        self._seen: dict[tuple[str, _Context], list[str]] = defaultdict(list)
        self._negators: dict[str, list[str]] = defaultdict(list)  # by the word before them
        for label, some in texts.items():
            for text in some:
                for at, word in enumerate(text):
                    if word in self.polar[label]:
                        for context in _contexts(text, at):
                            self._seen[label, context].append(word)
                    elif word in NEGATORS and label == "negative" and at:
                        self._negators[text[at - 1]].append(word)
        counts = Counter(chain.from_iterable(texts["negative"]))
        self._negated = {w: len(n) / counts[w] for w, n in self._negators.items()}

    def __call__(self, text: Words, label: str, chance: random.Random) -> Words:
        """`text` itself where nothing in it can be swapped."""
        own, other = self.polar[label], OPPOSITE[label]
        if label == "positive" and (own.isdisjoint(text) or chance.random() < _NEGATING_SHARE):
            weights = [self._negated.get(word, 0) ** 2 for word in text]
            if any(weights) and NEGATORS.isdisjoint(text):
                [at] = chance.choices(range(len(text)), weights)
                return (*text[: at + 1], chance.choice(self._negators[text[at]]), *text[at + 1 :])

        def swapped(at: int) -> str:
            found = (self._seen.get((other, context)) for context in _contexts(text, at))
            return chance.choice(next(filter(None, found), [text[at]]))

        kept = (at for at, w in enumerate(text) if w not in NEGATORS or label == "positive")
        return tuple(swapped(at) if text[at] in own else text[at] for at in kept) or text


def _contexts(text: Words, at: int) -> tuple[_Context, ...]:
    """The closest first."""
    left, right = text[at - 1] if at else "", text[at + 1] if at + 1 < len(text) else ""
    return (left, right), (left, None), (None, right), (None, None)
