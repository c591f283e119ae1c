"""The classifier that steers the method: it judges single words, and checks each rewrite."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from sentilab.text.polarity import OPPOSITE
from sentilab.text.tokens import Words

Scores = dict[str, float]  # the probability of each polarity. Only some guides have `neutral`.
Read = Callable[[Sequence[Words]], list[Scores]]

_PROBES = (("it", "is"), ("we", "get"))
_FIRST_ALPHA = 0.85
_EVEN_ODDS = 0.5
_LEANING_FOR_EACH_POLAR = 2.5


class Verdict(NamedTuple):
    polarity: str
    scores: Scores
    leaning: str = "neutral"  # a word's polarity by a lower standard


class Guide:
    """A guide of two classes calls neutral what it is not sure of. `calibrate` sets how sure."""

    def __init__(self, read: Read) -> None:
        self.read = read
        self.thresholds: dict[str, Scores] = {}
        self._probed: dict[Words, Scores] = {}

    def check(self, texts: Sequence[Words]) -> list[Verdict]:
        def verdict(scores: Scores) -> Verdict:
            if "neutral" in scores and scores["neutral"] >= self.thresholds["sentence"]["neutral"]:
                return Verdict("positive", scores)
            return Verdict(self._polarity(scores, "sentence"), scores)

        return list(map(verdict, self.read(texts)))

    def judge(self, forms: Sequence[str], probe: int = 0) -> dict[str, Verdict]:
        """Each word as in `it is WORD .`, or with the second probe as in `we get WORD .`."""
        return {
            form: Verdict(self._polarity(scores, "word"), scores, self._polarity(scores, "leaning"))
            for form, scores in self._probe(forms, probe).items()
        }

    def calibrate(
        self, texts: Sequence[Words], labels: Sequence[str], precision: float, polar_share: float
    ) -> dict[str, Scores]:
        """Thresholds for sentences, from their labels, and for words, which have none."""
        scores = self.read(texts)
        if "neutral" in scores[0]:  # the paper's alpha: so neutral a sentence counts as positive
            neutral = [each["neutral"] for each in scores]
            alpha = lowest_precise(neutral, np.equal(labels, "positive"), precision, _FIRST_ALPHA)
            return {"sentence": {"neutral": alpha}}
        probed = self._probe([form for text in texts for form in text], 0).values()
        thresholds: dict[str, Scores] = {"sentence": {}, "word": {}, "leaning": {}}
        for pole in OPPOSITE:
            values, right = np.array([each[pole] for each in scores]), np.equal(labels, pole)
            # Where labels are too noisy for that precision, half of the real sentences still pass.
            usual = np.median(values[right]) if right.any() else _EVEN_ODDS
            precise = lowest_precise(values, right, precision, _EVEN_ODDS)
            shares = [1 - polar_share, 1 - _LEANING_FOR_EACH_POLAR * polar_share]
            polar, leaning = np.quantile([each[pole] for each in probed], shares).tolist()
            thresholds["sentence"][pole] = float(min(usual, precise))
            thresholds["word"][pole] = polar
            thresholds["leaning"][pole] = min(polar, max(leaning, _EVEN_ODDS))
        return thresholds

    def _probe(self, forms: Sequence[str], probe: int) -> dict[str, Scores]:
        texts = {form: (*_PROBES[probe], form, ".") for form in forms}
        if new := [text for text in texts.values() if text not in self._probed]:
            self._probed.update(zip(new, self.read(new), strict=True))
        return {form: self._probed[text] for form, text in texts.items()}

    def _polarity(self, scores: Scores, kind: str) -> str:
        if "neutral" in scores:
            return max(scores, key=scores.__getitem__)
        # Not by the likelier class: the probe itself may lean one way.
        margins = {pole: scores[pole] - least for pole, least in self.thresholds[kind].items()}
        surest = max(margins, key=margins.__getitem__)
        return surest if margins[surest] >= 0 else "neutral"


def lowest_precise(values: ArrayLike, right: ArrayLike, precision: float, start: float) -> float:
    """The lowest threshold from `start` up, at or over which `precision` of the rows are right."""
    values, right = np.asarray(values), np.asarray(right)
    for threshold in (start, *np.unique(values[values > start])):
        if (over := values >= threshold).any() and right[over].mean() >= precision:
            return float(threshold)
    return 1.0
