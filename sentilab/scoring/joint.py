"""Whether a rewrite is flipped, and how much content it keeps: the parts of the `joint` score."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sacrebleu import CHRF

from sentilab.text.sentences import STOPS
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words, is_word

Judge = Callable[[Sequence[Words]], Sequence[str]]  # gives each text's polarity

_CHRF = CHRF()


class Attempt(NamedTuple):
    source: Words
    output: Words
    target: str
    references: Sequence[Words] = ()


def sees_target(judge: Judge, attempts: Sequence[Attempt]) -> NDArray[np.bool_]:
    return np.equal(judge([a.output for a in attempts]), [a.target for a in attempts])


def flipped(judges: Sequence[Judge], attempts: Sequence[Attempt]) -> NDArray[np.bool_]:
    """Every judge sees the target, also without what was tacked on, and not all did in the source.

    Judges are swayed by a "terrible" after a sentence that still praises. And where they misread
    the source, any edit at all would pass.
    """

    def all_see_target(some: Sequence[Attempt]) -> NDArray[np.bool_]:
        return np.logical_and.reduce([sees_target(judge, some) for judge in judges])

    trimmed = [a._replace(output=without_additions(a.source, a.output)) for a in attempts]
    edited = np.array([not is_unchanged(a) for a in trimmed])
    return (
        edited
        & all_see_target(attempts)
        & all_see_target(trimmed)
        & ~all_see_target(copies(attempts))
    )


def copies(attempts: Sequence[Attempt]) -> list[Attempt]:
    return [a._replace(output=a.source) for a in attempts]


def is_unchanged(attempt: Attempt) -> bool:
    return [*filter(is_word, attempt.source)] == [*filter(is_word, attempt.output)]


def without_additions(source: Words, output: Words) -> Words:
    """Without what was tacked on at either end. A negator in front stays: it turns the sentence."""
    closing = tuple(takewhile(lambda form: not is_word(form), reversed(output)))[::-1]
    if (end := _end_of_edit(source, output)) < len(output):
        output = output[:end] + closing
    front = output[: len(output) - _end_of_edit(source[::-1], output[::-1])]
    negates = all(map(is_word, front)) and NEGATORS & {*front[:1], *front[-1:]}
    return output if negates else output[len(front) :]


def _end_of_edit(source: Words, output: Words) -> int:
    """Where only words follow that replace none of the source's, or that are a new sentence."""
    old, new = ([at for at, form in enumerate(text) if is_word(form)] for text in (source, output))
    matcher = SequenceMatcher(None, [source[at] for at in old], [output[at] for at in new], False)
    if len(edits := matcher.get_opcodes()) < 2:
        return len(output)
    kind, i, _, j, _ = edits[-1]
    if kind == "insert":
        return new[j - 1] + 1
    if kind == "replace" and STOPS.isdisjoint(source[old[i - 1] : old[-1]]):
        return next((at for at in range(new[j - 1], new[-1]) if output[at] in STOPS), len(output))
    return len(output)


def chrf(attempts: Sequence[Attempt]) -> NDArray[np.float64]:
    """Against the best reference, or else the source, from 0 to 1."""
    pairs = (("".join(a.output), [*map("".join, a.references or [a.source])]) for a in attempts)
    return np.array([_CHRF.sentence_score(*pair).score / 100 for pair in pairs])


def kept(chrfs: NDArray[np.float64], floor: float) -> NDArray[np.float64]:
    """Nothing counts under `floor`: unrelated sentences of one language share that much."""
    return np.where(chrfs >= floor, chrfs, 0)
