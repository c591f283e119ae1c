"""Flip a sentence roughly, by the table of opposites. The editor learns to undo such flips."""

from random import Random

import numpy as np

from sentilab.editing.edits import Edit, Edits
from sentilab.editing.grammar import at_odds, completed
from sentilab.editing.opposites import Opposites, spans
from sentilab.text.tokens import Words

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
            at_odds(edit, other, sentence) or edit.overlaps(covering) or whole.overlaps(other)
            for other, covering in taken.items()
        ):
            taken[edit] = whole
    return completed(sentence, taken)
