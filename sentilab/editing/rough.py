"""Flip a sentence roughly, by the table of opposites. The editor learns to undo such flips."""

from collections.abc import Iterator
from random import Random

import numpy as np

from sentilab.editing.edits import Edit, Edits
from sentilab.editing.opposites import Opposites, spans
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words, is_word, words

_JOINS = frozenset(["and", "but", "or", "though", "although", "because", "with"])
_AFTER_NEGATORS = frozenset(map(words, ["at all", "either", "anymore", "whatsoever"]))
_SHARPNESS = 3  # the higher, the more often the closest opposite is drawn


def rough_flip(sentence: Words, positive: bool, table: Opposites, chance: Random) -> Edits:
    """Of every polar phrase that has an opposite. `positive` is the sentence's own label."""
    around = table.neighbours(sentence)
    options = []
    for start, stop in spans(sentence, table.longest):
        phrase = table.index.get(sentence[start:stop])
        if phrase is None or (table.polarity[phrase] > 0) != positive:
            continue
        scores, partners = table.scores[phrase], table.partners[phrase]
        if not scores.any():
            continue
        fit = table.fit(partners, around[start], around[stop + 1])
        weights = scores**_SHARPNESS * np.sqrt(table.counts[partners]) * fit
        [drawn] = chance.choices(range(len(partners)), cum_weights=weights.cumsum().tolist())
        edit = Edit(start, stop, table.phrases[partners[drawn]])
        gap = abs(table.polarity[phrase] - table.polarity[partners[drawn]])
        merit = scores[drawn] * gap * min(1, fit[drawn]) ** 0.5 * chance.uniform(0.5, 1)
        options.append((merit, edit))
    taken: dict[Edit, Edit] = {}
    for _, whole in sorted(options, reverse=True):
        edit = whole.trimmed(sentence)
        if not any(
            _clash(edit, other, sentence) or edit.overlaps(covering) or whole.overlaps(other)
            for other, covering in taken.items()
        ):
            taken[edit] = whole
    return tuple(sorted({*taken, *_leftovers(sentence, [*taken])}))


def _leftovers(sentence: Words, edits: list[Edit]) -> Iterator[Edit]:
    """Drop what only a negation allows, such as "at all", where the negator has gone."""
    for edit in edits:
        if edit.negates(sentence) and NEGATORS.isdisjoint(edit.words):
            for start, stop in spans(sentence, 2):
                drop = Edit(start, stop, ())
                if (
                    start > edit.stop
                    and sentence[start:stop] in _AFTER_NEGATORS
                    and _is_one_clause(sentence[edit.stop : start])
                    and not any(drop.clashes(other, sentence) for other in edits)
                ):
                    yield drop


def _is_one_clause(between: Words) -> bool:
    return all(map(is_word, between)) and _JOINS.isdisjoint(between)


def _clash(one: Edit, other: Edit, sentence: Words) -> bool:
    """Whether they touch, write the same, or would flip one clause twice."""
    between = sentence[min(one.stop, other.stop) : max(one.start, other.start)]
    negates = one.negates(sentence) or other.negates(sentence)
    return one.clashes(other, sentence) or (negates and _is_one_clause(between))
