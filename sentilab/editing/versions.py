"""Put a text together from its sentences' rewrites, and say which of its characters changed."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from sentilab.text.tokens import tokens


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


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """The spans of `old` that differ, in whole tokens, each with what `new` has there."""
    before, after = _pieces(old), _pieces(new)
    places = [*accumulate(map(len, before), initial=0)]
    for kind, i, i_end, j, j_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            was, now = "".join(before[i:i_end]), "".join(after[j:j_end])
            same = was[:1].isspace() and was[:1] == now[:1]
            yield places[i] + same, places[i_end], now[same:]


def _pieces(text: str) -> list[str]:
    """Each token, with the white space before it."""
    ends = [0, *(token.end for token in tokens(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends)]
