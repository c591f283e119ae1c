"""Step 4: fill, check, and try again. Each round serves all the sentences that are still open."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sentilab.infilling.candidates import Candidate, Candidates
from sentilab.infilling.filler import MASK
from sentilab.infilling.guide import Guide, Verdict
from sentilab.infilling.prompts import Prompts, Request
from sentilab.infilling.style_words import Masking, StyleWords
from sentilab.text.contractions import contracted, expanded
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words, is_word

_SAME_ANSWERS = 3  # after which one is accepted, though it fails the check
_SHOWN = 5  # candidates of a mask, in an explanation


class Checked(NamedTuple):
    fills: dict[int, str]
    score: float
    passed: bool


class Draft:
    """One sentence on its way. `fills` gives each masked place a word, `MASK`, or nothing."""

    def __init__(self, source: Words, target: str, masking: Masking, delete_not: bool) -> None:
        self.source, self.words, self.target = source, expanded(source), target
        self.reserve = list(masking.reserve)
        self.delete_not = delete_not and sum(map(is_word, source)) > 1
        self.prompt = 0
        self.checks: list[Checked] = []
        self.rounds: list[dict[str, Any]] = []
        self.is_settled = False
        self._mask(masking.first)

    @property
    def open_places(self) -> list[int]:
        return [at for at, word in self.fills.items() if word == MASK]

    @property
    def text(self) -> Words:
        return tuple(filter(None, self._filled(self.fills)))

    def request(self) -> Request:
        return Request(self.text, self.words, OPPOSITE[self.target], self.prompt)

    def take(self, prompt: Words, masks: Sequence[list[Candidate]]) -> None:
        """Fill what can be filled. The rest is asked again; if that is all, by a new prompt."""
        places = self.open_places
        for at, candidates in zip(places, masks, strict=True):
            taken = {*self.fills.values(), *(self.words[place] for place in self.fills)}
            self.fills[at] = next((c.word for c in candidates if c.word not in taken), MASK)
        self.prompt += self.open_places == places
        shown = [
            {"masked": self.words[at], "candidates": [*map(_shown, candidates[:_SHOWN])]}
            for at, candidates in zip(places, masks, strict=True)
        ]
        self.rounds.append({"prompt": spelled(prompt).replace(MASK, "<mask>"), "masks": shown})

    def hear(self, verdict: Verdict) -> None:
        checked = Checked(self.fills, verdict.scores[self.target], verdict.polarity == self.target)
        self.checks.append(checked)
        if not self.rounds or "checked" in self.rounds[-1]:
            self.rounds.append({"prompt": None, "masks": []})
        self.rounds[-1] |= {"checked": spelled(self.text), "score": round(checked.score, 3)}
        repeats = sum(each.fills == self.fills for each in self.checks)
        self.is_settled = checked.passed or repeats == _SAME_ANSWERS
        self.prompt += any(self.fills.values())  # deleting alone has used no prompt
        self._mask([*self.fills, *self.reserve[:1]])
        del self.reserve[:1]

    def result(self) -> tuple[Words, dict[str, Any]]:
        """What passed the check, or else came nearest, and how it came about."""
        partial = {at: word for at, word in self.fills.items() if word != MASK}
        checks = self.checks or [Checked(partial, 0.0, passed=False)]
        best = max(checks, key=lambda each: (each.passed, each.score))
        output = tuple(filter(None, contracted(self._filled(best.fills), self.source)))
        masked = [{"word": self.words[at], "became": word} for at, word in best.fills.items()]
        return output, {"masked": masked, "passed": best.passed, "rounds": self.rounds}

    def _mask(self, places: Sequence[int]) -> None:
        deleted = {"not"} if self.delete_not else set()
        self.fills = {at: "" if self.words[at] in deleted else MASK for at in sorted(places)}

    def _filled(self, fills: dict[int, str]) -> Words:
        return tuple(fills.get(at, word) for at, word in enumerate(self.words))


@dataclass(frozen=True)
class Rounds:
    style_words: StyleWords
    prompts: Prompts
    candidates: Candidates
    guide: Guide
    delete_not: bool

    def __call__(self, sources: Sequence[Words], targets: Sequence[str]) -> list[Draft]:
        maskings = self._maskings(list(map(expanded, sources)), targets)
        drafts = [
            Draft(*each, self.delete_not) for each in zip(sources, targets, maskings, strict=True)
        ]
        while active := [d for d in drafts if not d.is_settled and self._has_prompts(d)]:
            if asking := [draft for draft in active if draft.open_places]:
                self._fill(asking)
            if complete := [draft for draft in active if not draft.open_places]:
                verdicts = self.guide.check([draft.text for draft in complete])
                for draft, verdict in zip(complete, verdicts, strict=True):
                    draft.hear(verdict)
        return drafts

    def _maskings(self, texts: Sequence[Words], targets: Sequence[str]) -> list[Masking]:
        """A review's sentences that have the target's sentiment already are left alone."""
        verdicts = self.guide.check(texts)
        rows = [row for row, target in enumerate(targets) if verdicts[row].polarity != target]
        found = self.style_words([texts[r] for r in rows], [OPPOSITE[targets[r]] for r in rows])
        by_row = dict(zip(rows, found, strict=True))
        return [by_row.get(row, Masking([], [])) for row in range(len(texts))]

    def _has_prompts(self, draft: Draft) -> bool:
        return draft.prompt < len(self.prompts.templates)

    def _fill(self, drafts: Sequence[Draft]) -> None:
        prompts = self.prompts([draft.request() for draft in drafts])
        answers = self.candidates(prompts, [draft.target for draft in drafts])
        for draft, prompt, masks in zip(drafts, prompts, answers, strict=True):
            draft.take(prompt, masks)


def _shown(candidate: Candidate) -> dict[str, Any]:
    repaired = {"opposite_of": candidate.opposite_of} if candidate.opposite_of else {}
    return {"word": candidate.word, "score": round(candidate.score, 3), **repaired}
