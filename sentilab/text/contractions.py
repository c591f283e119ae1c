"""Write contractions out, so that a negator is a word that can be masked, and put them back."""

from itertools import pairwise

from sentilab.text.tokens import AUXILIARY, Words

_IN_FULL = {"n't": "not", "'m": "am", "'re": "are"}
_SHORTENED = {"can": "ca", "will": "wo", "shall": "sha"}  # before "n't"
_BEFORE_NOT = {short: full for full, short in _SHORTENED.items()} | {"ai": "is"}
_BEFORE_IS = frozenset(["it", "he", "she", "that", "there", "here", "what", "who", "everything"])
_AFTER_HAS = frozenset(["been", "got", "had"])


def expanded(forms: Words) -> Words:
    """Token for token, so that places stay the same."""
    return tuple(map(_in_full, ("", *forms), forms, (*forms[1:], ""), strict=False))


def contracted(edited: Words, source: Words) -> Words:
    """`edited` is `expanded(source)` with some words replaced. The rest gets its spelling back."""
    kept = [new == full for new, full in zip(edited, expanded(source), strict=True)]
    forms = list(edited)
    for at, form in enumerate(source):
        leans_left, leans_right = form.startswith(("'", "n'")), source[at + 1 : at + 2] == ("n't",)
        if all(kept[max(0, at - leans_left) : at + 1 + leans_right]):
            forms[at] = form
    return tuple(forms)


def mended(edited: Words, source: Words) -> Words:
    """Where a model has put "n't" after the wrong word, or has taken it from "won't"."""
    typed = {*pairwise(("", *source, ""))}
    forms = list(edited)
    for at, (form, right) in enumerate(pairwise(("", *edited, "")), start=-1):
        if (form, right) in typed:
            continue
        if right == "n't" and form in _SHORTENED:
            forms[at] = _SHORTENED[form]
        elif right == "n't" and form not in AUXILIARY.split("|"):
            forms[at + 1] = "not"
        elif right != "n't" and form in _BEFORE_NOT and (form, "n't") in typed:
            forms[at] = _BEFORE_NOT[form]
    return tuple(forms)


def _in_full(left: str, form: str, right: str) -> str:
    if right == "n't":
        return _BEFORE_NOT.get(form, form)
    if form == "'s" and left in _BEFORE_IS:
        return "has" if right in _AFTER_HAS else "is"
    return _IN_FULL.get(form, form)
