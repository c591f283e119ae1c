"""The likeliest ways to edit a sentence, from the tagger's reading of it."""

import heapq
import math
from collections.abc import Sequence
from typing import NamedTuple

import torch

from sentilab.editing.edits import Edit, Edits, applied
from sentilab.editing.grammar import agreeing, at_odds, completed, is_sound
from sentilab.networks.tagger import KEEP, Reading, Tagger
from sentilab.text.tokens import Words, is_word

_SPANS = 14  # of a sentence, for which phrases are sought
_PHRASES = 8  # for each span
_BEAM = 40


class Proposal(NamedTuple):
    gain: float  # its log-probability, over that of leaving the sentence alone
    edits: Edits
    words: Words


def single_edits(
    tagger: Tagger,
    reading: Reading,
    sentences: Sequence[Words],
    positive: Sequence[bool],
    asked: Sequence[int],
    phrases: Sequence[Words],
) -> list[list[tuple[float, Edit]]]:
    """For each sentence, edits with their gains. Only the `asked` ones get any."""
    actions = reading.actions.cpu().numpy()
    spans = []
    for row in asked:
        sentence, target = sentences[row], positive[row]
        own = actions[reading.starts[row] : reading.starts[row + 1], int(target)].tolist()
        keep = [each[KEEP] for each in own]
        gains = (
            (own[start][1 + length] - sum(keep[start : start + max(1, length)]), row, start, length)
            for start in range(len(sentence))
            for length in range(min(tagger.longest, len(sentence) - start) + 1)
            if all(map(is_word, sentence[start : start + max(1, length)]))
        )
        spans += heapq.nlargest(_SPANS, gains)
    wanted = [(reading.starts[row] + at, length, positive[row]) for _, row, at, length in spans]
    columns = torch.tensor(wanted, device=reading.states.device).view(-1, 3).long().T
    top = tagger.phrases(reading, *columns).topk(min(_PHRASES, len(phrases)))
    found: list[list[tuple[float, Edit]]] = [[] for _ in sentences]
    for (gain, row, start, length), *best in zip(
        spans, top.values.tolist(), top.indices.tolist(), strict=True
    ):
        for likelihood, phrase in zip(*best, strict=True):
            edit = agreeing(Edit(start, start + length, phrases[phrase]), sentences[row])
            if is_sound(edit, sentences[row]):
                found[row].append((gain + likelihood, edit))
    return found


def combined(sentence: Words, options: Sequence[tuple[float, Edit]]) -> list[Proposal]:
    """Different rewrites, the likeliest first."""
    beam: list[tuple[float, Edits]] = [(0.0, ())]
    for gain, edit in sorted(options, reverse=True):
        floor = beam[-1][0] if len(beam) == _BEAM else -math.inf
        if beam[0][0] + gain <= floor:
            break
        beam += [
            (total + gain, (*edits, edit))
            for total, edits in beam
            if total + gain > floor and not any(at_odds(edit, other, sentence) for other in edits)
        ]
        beam = heapq.nlargest(_BEAM, beam)
    proposals: dict[Words, Proposal] = {}
    for gain, chosen in beam:
        edits = completed(sentence, chosen)
        words = applied(sentence, edits)
        proposals.setdefault(words, Proposal(gain, edits, words))
    proposals.pop(sentence, None)
    return [*proposals.values()]
