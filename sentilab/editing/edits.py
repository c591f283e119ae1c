"""Edits of a tokenised sentence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from more_itertools import ilen, longest_common_prefix

from sentilab.text.contractions import contracted, expanded
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words


class Edit(NamedTuple):
    """`words` take the place of the sentence's `[start:stop]`. Either may be empty."""

    start: int
    stop: int
    words: Words

    def overlaps(self, other: Edit) -> bool:
        return self.start < other.stop and other.start < self.stop

    def clashes(self, other: Edit, source: Words) -> bool:
        """Whether they touch, or would write one word twice where the source has two."""
        if self.start <= other.stop and other.start <= self.stop:
            return True
        same = self.words and self.words[-1:] == other.words[-1:] and self.words[-1] not in NEGATORS
        return bool(same) and source[self.start : self.stop] != source[other.start : other.stop]

    def negates(self, source: Words) -> bool:
        """Whether it adds or removes a negator."""
        return NEGATORS.isdisjoint(self.words) != NEGATORS.isdisjoint(
            source[self.start : self.stop]
        )

    def trimmed(self, source: Words) -> Edit:
        """Without the words at either end that it would only put back."""
        old, new = source[self.start : self.stop], self.words
        behind = ilen(longest_common_prefix([old[::-1], new[::-1]]))
        old, new = old[: len(old) - behind], new[: len(new) - behind]
        ahead = ilen(longest_common_prefix([old, new]))
        return Edit(self.start + ahead, self.stop - behind, new[ahead:])


Edits = tuple[Edit, ...]  # in order, and none overlaps another


def applied(source: Words, edits: Iterable[Edit]) -> Words:
    edited = source
    for start, stop, words in sorted(edits, reverse=True):
        edited = edited[:start] + words + edited[stop:]
    return edited


def as_typed(source: Words, edits: Edits) -> Words:
    """`edits` are of `expanded(source)`. A contraction that they do not touch is kept."""
    full = expanded(source)
    touched = {at for start, stop, _ in edits for at in range(start, stop)}
    touched |= {start for start, _, _ in edits if source[start].startswith(("'", "n'"))}
    kept = contracted(tuple("" if at in touched else w for at, w in enumerate(full)), source)
    return applied(tuple(own or word for own, word in zip(kept, full, strict=True)), edits)


def undoing(source: Words, edits: Sequence[Edit]) -> Edits:
    """The edits that turn `applied(source, edits)` back into `source`."""
    back, shift = [], 0
    for start, stop, words in edits:
        back.append(Edit(start + shift, start + shift + len(words), source[start:stop]))
        shift += len(words) - (stop - start)
    return tuple(back)
