"""Tokens back to ordinary text: afresh, or as an edit of the sentence that they came from."""

import re
from collections.abc import Hashable, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from sentilab.text.contractions import mended
from sentilab.text.tokens import CHINESE, NUMBER, Words, is_word, tokens

NEGATORS = frozenset(["not", "n't", "no", "never", "不", "没", "别"])
_LEANS_LEFT = re.compile(r"n't|'(?:s|m|d|ll|re|ve)|[.,!?;:%)\]/]+")
_LEANS_RIGHT = frozenset("([$#/")
_NEEDS_NO_SPACE = re.compile(f"[{CHINESE}\u3000-\u303f\uff00-\uffef]")
is_number = re.compile(rf"\d.*|{NUMBER}").fullmatch
# A sentence's first word may be a name, and keeps its capital when it moves, unless it is one of:
_NO_NAME = re.compile(
    "an?|the|this|that|these|those|it|we|they|he|she|you|my|our|their|his|her|there|do|did|does"
    "|would|will|was|is|if|so|very|just|not|no|never|and|but"
)


def spelled(forms: Words) -> str:
    """As a person would type them. A pretrained judge finds the corpora's spelling unlikely."""
    typed = []
    opens = True
    for form in forms:
        word = "2" if form == NUMBER else form
        typed.append(_capital(word) if opens or word == "i" else word)
        opens = form in (".", "!", "?") or (opens and not is_word(form))
    return "".join(gap + word for gap, word in zip(_gaps(forms), typed, strict=True))


def respelled(source: str, forms: Words) -> str:
    """`forms` as an edit of `source`. What they keep of it stays exactly as it was typed."""
    old = tokens(source)
    before = tuple(token.form for token in old)
    typed = [source[token.start : token.end] for token in old]
    between = ["", *(source[a.end : b.start] for a, b in pairwise(old))]
    usual = _gaps(before)
    is_tokenised = all(between[1:]) and not all(usual[1:])  # as in `it was n't good .`
    forms = _with_numbers(forms, before, NUMBER if is_tokenised else "several")
    forms = forms if is_tokenised else mended(forms, before)
    kept = origins(before, forms)
    gaps = _gaps(forms)
    for at in range(1, len(forms)):
        left, right = kept[at - 1], kept[at]
        # Where the source's own gap may stand: after the left token, or before the right one.
        places = [left + 1] if left is not None and left + 1 < len(old) else []
        places += [right] if right else []
        for place in places:
            pairs = zip(before[place - 1 : place + 1], forms[at - 1 : at + 1], strict=True)
            apart = between[place] or not gaps[at]  # "cannot" is one word only as it stands
            if usual[place] == gaps[at] and all(
                a == b or (apart and is_word(a) & is_word(b)) for a, b in pairs
            ):
                gaps[at] = between[place]
                break
        else:
            gaps[at] = " " if is_tokenised else gaps[at]
    cased = _cased(forms, kept, before, typed)
    return "".join(gap + word for gap, word in zip(gaps, cased, strict=True))


def _gaps(forms: Words) -> list[str]:
    """The white space that usually stands before each token."""
    gaps = []
    in_quote = False
    for left, form in zip(("(", *forms), forms, strict=False):
        joined = _LEANS_LEFT.fullmatch(form) or left in _LEANS_RIGHT
        quoted = in_quote and '"' in (left, form)
        gaps.append("" if joined or quoted or _NEEDS_NO_SPACE.search(left + form) else " ")
        in_quote ^= form == '"'
    return gaps


def _with_numbers(forms: Words, source: Words, otherwise: str) -> Words:
    """Each placeholder takes the next of the source's numbers."""
    spare = (f for f in source if is_number(f) and (f == NUMBER or f not in forms))
    return tuple(next(spare, otherwise) if form == NUMBER else form for form in forms)


def origins(source: Sequence[Hashable], forms: Sequence[Hashable]) -> list[int | None]:
    """For each of `forms`, the token of `source` that it keeps or stands in for."""
    found: list[int | None] = [None] * len(forms)
    for _, i, i_end, j, j_end in SequenceMatcher(None, source, forms, False).get_opcodes():
        for old, new in zip(range(i, i_end), range(j, j_end), strict=False):
            found[new] = old
    return found


def _cased(
    forms: Words, kept: Sequence[int | None], source: Words, typed: Sequence[str]
) -> list[str]:
    letters = "".join(word for word in typed if word != NUMBER)
    shouts, has_capitals = letters.isupper() and len(letters) > 1, letters != letters.lower()
    first, new_first = (_first_word(some) for some in (source, forms))
    # A word that moved is spelled as it was, best where it did not open the sentence.
    known = {f: word for f, word in zip(source, typed, strict=True) if f[0].isalpha()}
    cased = []
    replaced = ""  # the word that this one stands in for, alone or with others
    for at, (form, origin) in enumerate(zip(forms, kept, strict=True)):
        if origin is not None:
            replaced = typed[origin] if source[origin] != form else ""
        if origin is not None and not replaced:
            word = typed[origin]
        elif shouts or (len(replaced) > 1 and replaced.isupper()):
            word = form.upper()
        else:
            word = known.get(form) or ("I" if form == "i" and has_capitals else form)
        if first is not None and typed[first][0].isupper():
            if at == new_first:
                word = _capital(word)
            elif origin in (first, None) or source[origin] != form:
                is_plain = _NO_NAME.fullmatch(form) or forms[at - 1] in NEGATORS
                opened = word == typed[first] == _capital(form) != word.upper()
                word = form if opened and is_plain else word
        cased.append(word)
    return cased


def _first_word(forms: Words) -> int | None:
    return next((at for at, form in enumerate(forms) if is_word(form)), None)


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:] if word.islower() else word
