"""Put a text together from its sentences' rewrites, and say which of its characters changed."""

import heapq
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sentilab.text.differences import differences


@dataclass(frozen=True)
class Change:
    """`new` takes the place of `text[start:end]`, which is `old`. Either may be empty."""

    start: int
    end: int
    old: str
    new: str
    confidence: float  # in the rewrite of its sentence


@dataclass(frozen=True)
class Version:
    output: str
    confidence: float  # that of its least sure sentence
    edits: tuple[Change, ...] = ()


class Edited(NamedTuple):
    """What the editor says of its best version."""

    edits: tuple[Change, ...]
    confidence: float
    confident: bool  # false, if it found no good rewrite
    alternatives: list[Version]


class Wording(NamedTuple):
    text: str
    confidence: float


def versions(
    text: str, wordings: Mapping[tuple[int, int], Sequence[Wording]], count: int
) -> list[Version]:
    """Up to `count`, the best first. `wordings` has the best first too, by sentences' spans."""
    best = {span: some[0] for span, some in wordings.items()}
    # The others differ from the best in one sentence: each sentence's second choice, and so on.
    others = (
        (rank, some[0].confidence - other.confidence, span, other)
        for span, some in wordings.items()
        for rank, other in enumerate(some[1:])
    )
    chosen = [best, *(best | {span: w} for _, _, span, w in heapq.nsmallest(count - 1, others))]
    return [_version(text, each) for each in chosen]


def _version(text: str, wordings: Mapping[tuple[int, int], Wording]) -> Version:
    edits = tuple(
        Change(at + start, at + end, text[at + start : at + end], new, wording.confidence)
        for (at, stop), wording in sorted(wordings.items())
        for start, end, new in differences(text[at:stop], wording.text)
    )
    pieces, done = [], 0
    for edit in edits:
        pieces += [text[done : edit.start], edit.new]
        done = edit.end
    confidence = min((wording.confidence for wording in wordings.values()), default=0.0)
    return Version("".join(pieces) + text[done:], confidence, edits)
