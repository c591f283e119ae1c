"""Words to ids and back, for models trained from scratch. What they cannot spell is copied."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

from sentilab.text.spelling import is_number, origins
from sentilab.text.tokens import NUMBER, Words

END, UNKNOWN, ANY_NUMBER = range(3)  # `END` also starts a sentence
PLACEHOLDERS = (UNKNOWN, ANY_NUMBER)
_RESERVED = ("</s>", "<unk>", NUMBER)
RESERVED = len(_RESERVED)


def commonest_words(texts: Iterable[Words], limit: int, min_count: int) -> list[str]:
    counts = Counter(chain.from_iterable(texts))
    usable = (w for w, n in counts.items() if n >= min_count and w not in _RESERVED)
    return sorted((w for w in usable if not is_number(w)), key=lambda w: (-counts[w], w))[:limit]


class Vocabulary:
    def __init__(self, forms: Sequence[str]) -> None:
        self.forms = [*_RESERVED, *forms]
        self._ids = {form: at for at, form in enumerate(forms, RESERVED)}

    def __len__(self) -> int:
        return len(self.forms)

    def ids(self, text: Words) -> tuple[int, ...]:
        return tuple(self._ids.get(w) or (ANY_NUMBER if is_number(w) else UNKNOWN) for w in text)

    def words(self, ids: Sequence[int], source: Words) -> Words:
        """A placeholder takes the source's word in its place, else a spare one, else nothing."""
        own = self.ids(source)
        places = [
            at if at is not None and own[at] == token else None
            for at, token in zip(origins(own, ids), ids, strict=True)
        ]
        spare = {
            kind: iter([source[at] for at, i in enumerate(own) if i == kind and at not in places])
            for kind in PLACEHOLDERS
        }

        def form(token: int, at: int | None) -> str:
            if token not in PLACEHOLDERS:
                return self.forms[token]
            return next(spare[token], "") if at is None else source[at]

        return tuple(filter(None, map(form, ids, places, strict=True)))
