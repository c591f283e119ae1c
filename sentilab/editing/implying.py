"""Take a sentence's sentiment words out, so that the editor learns where to put some in."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random

from sentilab.editing.edits import Edit, Edits
from sentilab.text.tokens import Words, is_word, words

_SENTENCES = 40_000  # of each label, that fillers are taken from
_KEPT = 64  # fillers between the same two words
_LEADS_IN = frozenset(words("is was are were a an very so really 很 太 挺"))
_EDGE = ""


class Fillers:
    """What stands between two given words in each label's sentences. It may be nothing."""

    def __init__(self, texts: Mapping[str, Sequence[Words]], longest: int) -> None:
        self.longest = longest
        self._between: dict[tuple[bool, str, str], list[Words]] = defaultdict(list)
        for pole, some in texts.items():
            for text in some[:: max(1, len(some) // _SENTENCES)]:
                padded = (_EDGE, *text, _EDGE)
                for start in range(len(text)):
                    for stop in range(start, min(start + longest, len(text)) + 1):
                        if stop > start and not is_word(text[stop - 1]):
                            break
                        found = self._between[pole == "positive", padded[start], padded[stop + 1]]
                        if len(found) < _KEPT:
                            found.append(text[start:stop])

    def implied(self, sentence: Words, positive: bool, flip: Edits, chance: Random) -> Edits:
        """Where `flip` writes an opposite, these write anything that the other label has there."""
        padded = (_EDGE, *sentence, _EDGE)
        edits: list[Edit] = []
        for start, stop, _ in flip:
            if start == stop:
                continue
            while (
                padded[start] in _LEADS_IN and stop - start < self.longest and chance.random() < 0.5
            ):
                start -= 1
            fillers = self._between.get((not positive, padded[start], padded[stop + 1]), [])
            edit = Edit(start, stop, chance.choice(fillers or [()])).trimmed(sentence)
            if edit.start < edit.stop and (not edits or edits[-1].stop < edit.start):
                edits.append(edit)
        return tuple(edits)
