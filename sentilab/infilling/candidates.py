"""Step 3: ask for each mask's words, repair those of the wrong polarity, and score them."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sentilab.infilling.filler import MASK, Guess
from sentilab.infilling.guide import Guide
from sentilab.text.polarity import OPPOSITE
from sentilab.text.tokens import Words

Ranking = Literal["likelihood", "paper"]

_RANK_WEIGHTS = (0.35, 0.35, 0.55, 0.75, 0.95)
_LEAST_DOUBT = 1e-3  # so that odds stay finite
# Asked for the opposite of "thank you", a filler swears.
_OBSCENE = re.compile(
    r".*(fuck|shit|bitch|whore|nigg|retard).*|(cunt|slut|dick|cock|fag|faggot|asshole|bastard)s?"
)


class Candidate(NamedTuple):
    word: str
    score: float
    opposite_of: str | None = None  # the filler's own word, if that had the wrong polarity


@dataclass(frozen=True)
class Candidates:
    fill: Callable[[Sequence[Words]], list[list[list[Guess]]]]
    guide: Guide
    ranking: Ranking
    bland: Collection[str]
    _opposites: dict[str, list[str]] = field(default_factory=dict, init=False)

    def __call__(
        self, prompts: Sequence[Words], targets: Sequence[str]
    ) -> list[list[list[Candidate]]]:
        """For each mask of each prompt, the words that may fill it, the best first."""
        answers = [list(map(self._weighted, masks)) for masks in self.fill(prompts)]
        offers = [(m, t) for masks, t in zip(answers, targets, strict=True) for m in masks]
        self.guide.judge([word for weights, _ in offers for word in weights])
        self._ask_opposites([word for offer in offers for word in self._to_repair(*offer)])
        return [
            [self._ranked(weights, target) for weights in masks]
            for masks, target in zip(answers, targets, strict=True)
        ]

    def _weighted(self, guesses: Sequence[Guess]) -> dict[str, float]:
        weights = _RANK_WEIGHTS if self.ranking == "paper" else [g.probability for g in guesses]
        found: dict[str, float] = {}
        for guess, weight in zip(guesses, weights, strict=False):
            if _is_usable(guess.word):
                found.setdefault(guess.word, weight)
        return found

    def _to_repair(self, weights: dict[str, float], target: str) -> list[str]:
        polarities = {word: each.polarity for word, each in self.guide.judge([*weights]).items()}
        # An opposite may not fit the sentence, and among many guesses one mostly does.
        if self.ranking == "likelihood" and target in polarities.values():
            return []
        first = [*weights][: len(_RANK_WEIGHTS)]
        return [word for word in first if polarities[word] == OPPOSITE[target]]

    def _ask_opposites(self, forms: Sequence[str]) -> None:
        if new := [form for form in dict.fromkeys(forms) if form not in self._opposites]:
            questions = [("the", "opposite", "of", form, "is", MASK, ".") for form in new]
            for form, [guesses] in zip(new, self.fill(questions), strict=True):
                self._opposites[form] = [g.word for g in guesses if _is_usable(g.word)][:2]
            self.guide.judge([word for form in new for word in self._opposites[form]])

    def _ranked(self, weights: dict[str, float], target: str) -> list[Candidate]:
        candidates = [
            Candidate(word, weights[word] * self._merit(verdict.scores[target]))
            for word, verdict in self.guide.judge([*weights]).items()
            if verdict.polarity != OPPOSITE[target]
        ]
        candidates += [
            Candidate(word, weights[wrong] * self._merit(verdict.scores[target]), wrong)
            for wrong in self._to_repair(weights, target)
            for word, verdict in self.guide.judge(self._opposites[wrong]).items()
            if verdict.polarity == target
        ]
        lowest = min((c.score for c in candidates if c.word not in self.bland), default=1.0)
        scores = [lowest if each.word in self.bland else each.score for each in candidates]
        total = sum(scores) or 1.0
        shares = [c._replace(score=s / total) for c, s in zip(candidates, scores, strict=True)]
        return sorted(shares, key=lambda each: (-each.score, each.word in self.bland))

    def _merit(self, probability: float) -> float:
        """Of a word with this probability of the target. Odds tell apart those near certainty."""
        if self.ranking == "paper":
            return probability
        return (probability / max(1 - probability, _LEAST_DOUBT)) ** 2


def _is_usable(form: str) -> bool:
    return form.isascii() and form.isalpha() and not _OBSCENE.fullmatch(form)
