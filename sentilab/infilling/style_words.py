"""Step 1: choose the words that carry a sentence's sentiment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sentilab.infilling.guide import Guide
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words

Rule = Literal["gradual", "paper", "unfiltered"]

_NOUNS = ("NOUN", "PROPN")
_DESCRIBING = ("ADJ", "ADV", "INTJ")
_CONTENT = (*_NOUNS, *_DESCRIBING, "VERB")
_MANY = 5  # candidates, from which three are taken and not two


class Masking(NamedTuple):
    """Places in a sentence."""

    first: list[int]
    reserve: list[int]  # each failed check adds the next of these


class _Word(NamedTuple):
    at: int
    form: str
    tag: str
    polarity: str


@dataclass(frozen=True)
class StyleWords:
    rule: Rule
    salience: Callable[[Sequence[Words]], list[list[float]]]
    tag: Callable[[Sequence[Words]], list[list[str]]]
    guide: Guide

    def __call__(self, texts: Sequence[Words], labels: Sequence[str]) -> list[Masking]:
        ranks = [
            sorted((at for at, f in enumerate(text) if _has_letters(f)), key=lambda at: -own[at])
            for text, own in zip(texts, self.salience(texts), strict=True)
        ]
        if self.rule == "unfiltered":
            return [Masking(_top(places), []) for places in ranks]
        tags = self.tag(texts)
        polarities = self._polarities(texts, tags)
        choose = _gradual if self.rule == "gradual" else _as_published
        return [
            choose([_Word(at, text[at], own[at], judged[at]) for at in places], label)
            for text, places, own, judged, label in zip(
                texts, ranks, tags, polarities, labels, strict=True
            )
        ]

    def _polarities(self, texts: Sequence[Words], tags: Sequence[list[str]]) -> list[list[str]]:
        tagged = [list(zip(*pair, strict=True)) for pair in zip(texts, tags, strict=True)]
        pairs = dict.fromkeys(pair for text in tagged for pair in text if pair[1] in _CONTENT)
        first = self.guide.judge([form for form, _ in pairs])
        second = self.guide.judge([form for form, tag in pairs if tag in _NOUNS], probe=1)

        def polarity(form: str, tag: str) -> str:
            if tag not in _CONTENT:
                return "neutral"
            if tag == "ADJ" and self.rule == "gradual":
                return first[form].leaning
            if tag not in _NOUNS:
                return first[form].polarity
            one, other = first[form].polarity, second[form].polarity
            if self.rule == "paper":
                return other if one == "neutral" else one
            return one if one == other else "neutral"

        return [[polarity(*pair) for pair in text] for text in tagged]


def _as_published(ranked: Sequence[_Word], label: str) -> Masking:
    chosen = _top([word.at for word in _candidates(ranked)]) or [w.at for w in ranked[:1]]
    more = [
        word.at
        for word in ranked
        if word.form in NEGATORS or (word.tag in _DESCRIBING and word.polarity != "neutral")
    ]
    return Masking(list(dict.fromkeys(chosen + more)), [])


def _gradual(ranked: Sequence[_Word], label: str) -> Masking:
    """Negators and the words of the sentence's own polarity. The paper's others are a reserve."""
    candidates = [word for word in _candidates(ranked) if word.form not in NEGATORS]
    first = [w.at for w in ranked if w.form in NEGATORS]
    own = [word for word in candidates if word.polarity == label]
    first += [word.at for word in own if word.tag != "ADV"]
    # Flipping both words of "definitely recommend" would negate twice.
    reserve = [word.at for word in own if word.tag == "ADV"]
    reserve += _top([word.at for word in candidates if word.polarity == "neutral"])
    if not first:
        first = [reserve.pop(0)] if reserve else [w.at for w in ranked[:1]]
    return Masking(first, reserve)


def _candidates(ranked: Sequence[_Word]) -> list[_Word]:
    content = (word for word in ranked if word.tag in _CONTENT)
    return [word for word in content if word.tag not in _NOUNS or word.polarity != "neutral"]


def _top(places: list[int]) -> list[int]:
    return places[: 3 if len(places) >= _MANY else 2]


def _has_letters(form: str) -> bool:
    return form[0].isalpha()
