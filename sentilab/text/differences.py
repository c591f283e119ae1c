"""Where two texts differ, by their characters' places."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from sentilab.text.tokens import tokens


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
