"""Choose among the tagger's proposals: the language model sifts them, the tagger checks a few."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, pairwise
from typing import NamedTuple

from more_itertools import flatten, split_into

from sentilab.editing.edits import Edits
from sentilab.editing.likelihood import Likelihoods
from sentilab.editing.merits import Check, Rated, confidence, merit, promise, rated, sigmoid
from sentilab.editing.proposals import Proposal, combined, single_edits
from sentilab.networks.packing import in_batches
from sentilab.networks.tagger import KEEP, Reading, Tagger
from sentilab.text.tokens import Words

_CHECKED = 5  # proposals for each sentence, and two more for each alternative
_WANTS_EDIT = -0.7  # the `settled` under which the tagger would rather edit a sentence
_THERE_ALREADY = 3.0  # the log-odds from which a sentence surely has the target's sentiment


class Option(NamedTuple):
    edits: Edits
    confidence: float


class Found(NamedTuple):
    options: list[Option]  # the best first
    standing: Check  # of the sentence as it is


@dataclass(frozen=True)
class Search:
    tagger: Tagger
    phrases: Sequence[Words]
    likelihoods: Likelihoods

    def __call__(
        self,
        sentences: Sequence[Words],
        positive: Sequence[bool],
        owners: Sequence[int],
        count: int,
    ) -> list[Found]:
        """With `count` options or more, if there are so many. The first is the same for any.

        `owners` are the sentences' texts, in order. One that `to_edit` will leave gets no options.
        """
        reading = self.tagger(sentences)
        standings = [own[target] for own, target in zip(_checks(reading), positive, strict=True)]
        texts = split_into(standings, Counter(owners).values())
        asked = [*compress(range(len(sentences)), flatten(map(_in_question, texts)))]
        singles = single_edits(self.tagger, reading, sentences, positive, asked, self.phrases)
        proposals = [*map(combined, sentences, singles, strict=True)]
        shortlists = self._sifted(sentences, positive, proposals)
        shortlists = [some[: _CHECKED + 2 * (count - 1)] for some in shortlists]
        checks = self._checked([each.words for some in shortlists for each in some])
        found = []
        for some, target, standing in zip(shortlists, positive, standings, strict=True):
            checked = [(each, checks[each.words][target]) for each in some]
            first = sorted(checked[:_CHECKED], key=lambda pair: -merit(*pair))[:1]
            ranked = dict.fromkeys(first + sorted(checked, key=lambda pair: -merit(*pair)))
            options = [Option(each.edits, confidence(each, check)) for each, check in ranked]
            found.append(Found(options, standing))
        return found

    def _sifted(
        self, sentences: Sequence[Words], positive: Sequence[bool], proposals: list[list[Proposal]]
    ) -> list[list[Rated]]:
        texts = [*sentences, *(each.words for some in proposals for each in some)]
        known = dict(zip(texts, self.likelihoods(texts), strict=True))
        return [
            sorted((rated(source, p, target, known) for p in some), key=promise)[::-1]
            for source, target, some in zip(sentences, positive, proposals, strict=True)
        ]

    def _checked(self, texts: Sequence[Words]) -> dict[Words, list[Check]]:
        checks = in_batches(lambda batch: _checks(self.tagger(batch)), texts)
        return dict(zip(texts, checks, strict=True))


def to_edit(text: Sequence[Found]) -> list[list[Option]]:
    """The options for each of a text's sentences. One that is to be left alone gets none."""
    standings = [each.standing for each in text]
    asked = _in_question(standings)
    if any(map(_wants_edit, standings)):
        return [
            (each.options or [Option((), 0.0)]) if is_asked else []
            for each, is_asked in zip(text, asked, strict=True)
        ]
    if text and not any(asked):
        least = min(each.sentiment for each in standings)
        return [[Option((), sigmoid(least))] for _ in text]
    surest = max(text, key=lambda each: [o.confidence for o in each.options[:1]], default=None)
    return [each.options if each is surest else [] for each in text]


def _in_question(text: Sequence[Check]) -> list[bool]:
    """The sentences that want an edit. If none does, all, unless the text is there already."""
    if any(wanted := [*map(_wants_edit, text)]):
        return wanted
    return [any(each.sentiment <= _THERE_ALREADY for each in text)] * len(text)


def _wants_edit(standing: Check) -> bool:
    return standing.settled < _WANTS_EDIT


def _checks(reading: Reading) -> list[list[Check]]:
    """For each sentence, as a negative one and as a positive one."""
    keep = reading.actions[:, :, KEEP].T.tolist()
    return [
        [Check(sign * logit, sum(own[start:end])) for sign, own in zip((-1, 1), keep, strict=True)]
        for logit, (start, end) in zip(
            reading.positive.tolist(), pairwise(reading.starts), strict=True
        )
    ]
