"""Find each polar phrase's opposites, from labelled sentences that are not paired.

Two phrases are opposites if one is common under each label, they stand between the same words, an
encoder finds them alike, and what difference it does find lies along the direction of sentiment.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import normalize

from sentilab.errors import UserError
from sentilab.text.polarity import polarities
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words, is_word, words

Embed = Callable[[Sequence[Words]], Tensor]

_PARTNERS = 48  # kept for each phrase
_NEIGHBOURS = 600  # the commonest words, by which a phrase's surroundings are told
_MIN_POLARITY = 0.8
_MIN_GAP = 2.0  # between the polarities of two opposites
_CLEAREST = 300  # pairs, which give the direction of sentiment
_AT_ONCE = 1024
_STEM = 4  # letters, which two forms of one word share
# Words that may come and go with a flip, since they say nothing of the subject.
_LIGHT = NEGATORS.union(
    words("a an the do does did very really so too pretty quite super extremely just even ever"),
    words("always definitely absolutely certainly totally highly truly well at all much any"),
    "很太挺非常特超级真蛮了也还都有点",
)


def spans(sentence: Words, longest: int) -> Iterator[tuple[int, int]]:
    for start in range(len(sentence)):
        for stop in range(start + 1, min(start + longest, len(sentence)) + 1):
            yield start, stop


class Opposites:
    def __init__(
        self,
        texts: Mapping[str, Sequence[Words]],
        embed: Embed,
        longest: int,
        max_phrases: int,
        min_score: float,
    ) -> None:
        self.longest = longest
        found = {
            pole: [[text[a:b] for a, b in spans(text, longest)] for text in some]
            for pole, some in texts.items()
        }
        counts = Counter(chain.from_iterable(chain(*found.values())))
        polarity = polarities(found, smoothing=min(2, sum(map(len, texts.values())) / 200))
        polar = (
            phrase
            for phrase, count in counts.most_common()
            if count > 1 and abs(polarity[phrase]) >= _MIN_POLARITY and all(map(is_word, phrase))
        )
        # A single word has to be only half as common as a longer phrase.
        ranked = sorted(polar, key=lambda phrase: -counts[phrase] * (1 + (len(phrase) == 1)))
        self.phrases: list[Words] = ranked[:max_phrases]
        if len({polarity[phrase] > 0 for phrase in self.phrases}) < 2:
            raise UserError(
                "The editor learns from words that are commoner under one label than the other, "
                "and this data has too few. Give it more rows: it wants some thousands."
            )
        self.index = {phrase: at for at, phrase in enumerate(self.phrases)}
        self.polarity = np.array([polarity[phrase] for phrase in self.phrases], dtype=np.float32)
        self.counts = np.array([counts[phrase] for phrase in self.phrases], dtype=np.float32)
        self._count_neighbours([*chain(*texts.values())])
        self.scores, self.partners = self._pair(embed(self.phrases).cpu())
        # A more polar phrase needs less evidence that it is about sentiment, and not a topic.
        self.scores[self.scores[:, 0] * np.abs(self.polarity).clip(1, 4) / 3 < min_score] = 0
        self._drop_changes_of_subject()

    def neighbours(self, sentence: Words) -> list[int]:
        """A class for each word, and for the two ends."""
        return [1, *(self._common.get(word, 0) for word in sentence), 1]

    def fit(self, phrases: NDArray[np.int64], left: int, right: int) -> NDArray[np.float32]:
        """How much likelier than chance each phrase stands between these neighbours."""
        return self._lift[0, left, phrases] * self._lift[1, right, phrases]

    def _count_neighbours(self, texts: Sequence[Words]) -> None:
        commonest = Counter(chain(*texts)).most_common(_NEIGHBOURS)
        self._common = {word: at for at, (word, _) in enumerate(commonest, start=2)}
        self._seen = np.zeros((2, _NEIGHBOURS + 2, len(self.phrases)), dtype=np.float32)
        for text in texts:
            around = self.neighbours(text)
            for start, stop in spans(text, self.longest):
                if (phrase := self.index.get(text[start:stop])) is not None:
                    self._seen[0, around[start], phrase] += 1
                    self._seen[1, around[stop + 1], phrase] += 1
        chance = (self._seen.sum(2, keepdims=True) + 1) / (self.counts.sum() + 1)
        self._lift = (self._seen / chance + 1) / (self.counts + 1)

    def _pair(self, vectors: Tensor) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        vectors = normalize(vectors - vectors.mean(0), dim=1)
        left, right = normalize(torch.from_numpy(self._seen).sqrt().transpose(1, 2), dim=2)
        polarity, counts = torch.from_numpy(self.polarity), torch.from_numpy(self.counts)
        good, bad = (polarity > 0).nonzero()[:, 0], (polarity < 0).nonzero()[:, 0]

        def likeness(some: Tensor, others: Tensor) -> tuple[Tensor, Tensor]:
            cosine, before, after = (x[some] @ x[others].T for x in (vectors, left, right))
            apart = (polarity[some, None] - polarity[others]).abs() >= _MIN_GAP
            return cosine, cosine.clamp(min=1e-3) * (before * after).sqrt() * apart

        # Common and strongly polar phrases show which way sentiment points.
        clarity = polarity.abs() ** 2 * counts.clamp(max=40)
        clear_bad, clear_good = (
            some[clarity[some].argsort(descending=True)[: 5 * _CLEAREST]] for some in (bad, good)
        )
        alike, nearest = likeness(clear_bad, clear_good)[1].max(1)
        best = alike.argsort(descending=True)[:_CLEAREST]
        steps = normalize(vectors[clear_good[nearest[best]]] - vectors[clear_bad[best]], dim=1)
        height = vectors @ normalize(steps.mean(0), dim=0)

        table = torch.zeros(len(good), len(bad))
        for rows in torch.arange(len(good)).split(_AT_ONCE):
            cosine, alike = likeness(good[rows], bad)
            along = (height[good[rows], None] - height[bad]) / (2 - 2 * cosine).clamp(1e-4).sqrt()
            table[rows] = alike * along.clamp(min=1e-6).sqrt()
        scores = torch.zeros(len(self.phrases), _PARTNERS)
        partners = torch.zeros_like(scores, dtype=torch.long)
        for some, others, own in ((good, bad, table), (bad, good, table.T)):
            top = own.topk(kept := min(_PARTNERS, len(others)))
            scores[some, :kept], partners[some, :kept] = top.values, others[top.indices]
        return scores.numpy(), partners.numpy()

    def _drop_changes_of_subject(self) -> None:
        """Such as "great food" for "bad service"."""
        has_opposite = self.scores[:, 0] > 0

        def lost(phrase: Words, other: Words) -> Words:
            stems = {word[:_STEM] for word in other}
            return tuple(
                w for w in dict.fromkeys(phrase) if w not in _LIGHT and w[:_STEM] not in stems
            )

        def is_sentiment(part: Words, whole: int, negated: bool) -> bool:
            if len(part) > 1 and part[0].isascii():  # a Chinese word is several tokens
                return False
            at = self.index.get(part)
            return (negated and len(part) < 3) or bool(
                at is not None and has_opposite[at] and self.polarity[at] * self.polarity[whole] > 0
            )

        for at in has_opposite.nonzero()[0].tolist():
            one = self.phrases[at]
            for rank, partner in enumerate(self.partners[at].tolist()):
                other = self.phrases[partner]
                old, new = lost(one, other), lost(other, one)
                was, will_be = (not NEGATORS.isdisjoint(phrase) for phrase in (one, other))
                self.scores[at, rank] *= (
                    len(one) == len(other) == 1
                    or (was != will_be and not old and not new)
                    or (
                        is_sentiment(old, at, was > will_be)
                        and is_sentiment(new, partner, will_be > was)
                    )
                )
