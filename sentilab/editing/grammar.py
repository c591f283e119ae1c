"""The few rules of English that edits follow. They leave other languages alone."""

import re
from collections.abc import Collection, Iterator

from sentilab.editing.edits import Edit, Edits
from sentilab.text.spelling import NEGATORS
from sentilab.text.tokens import Words, is_word, words

_JOINS = frozenset(["and", "but", "or", "though", "although", "because", "with"])
_AFTER_NEGATORS = frozenset(map(words, ["at all", "either", "anymore", "whatsoever"]))
_ARTICLES = ("a", "an")
_takes_an = re.compile(r"(?!uni[^mn]|us[eu]|eu|one\b|once)[aeiou]|hon[eo]|hour").match
_PLURAL = r"[a-z]{2,}[^aisu\W]s\b"
# By the added words that can cause them: "not a great prices", "did not walked".
_SLIPS = (
    (_ARTICLES, re.compile(rf"\ban? (\w+ )?{_PLURAL}").search),
    (("do", "does", "did"), re.compile(rf"\bnot (\w+ly )?(\w+[^e\W]ed\b|{_PLURAL})").search),
)


def agreeing(edit: Edit, source: Words) -> Edit:
    """With "a" or "an", in it or just before it, as the next word wants."""
    start = max(0, edit.start - 1)
    written = [*source[start : edit.start], *edit.words]
    for at, following in enumerate([*written, *source[edit.stop : edit.stop + 1]][1:]):
        if written[at] in _ARTICLES and following.isalpha():
            written[at] = _ARTICLES[bool(_takes_an(following))]
    if start < edit.start and written[0] != source[start]:
        return Edit(start, edit.stop, tuple(written))
    return edit._replace(words=tuple(written[edit.start - start :]))


def is_sound(edit: Edit, sentence: Words) -> bool:
    """It changes something, is not merely put in front, and makes none of the usual slips."""
    start, stop, new = edit
    old, before, after = sentence[start:stop], sentence[:start], sentence[stop:]
    if new == old or len(before + new + after) < 2 or (stop == 0 and NEGATORS.isdisjoint(new)):
        return False
    stutters = new and (new[:1] == before[-1:] or new[-1:] == after[:1])
    strands_even = _lifts_negation(edit, sentence) and after[:1] == ("even",)
    added = {*new} - {*old}
    onward = " ".join(new + after[:2])
    misfits = any(not added.isdisjoint(some) and slip(onward) for some, slip in _SLIPS)
    return not (stutters or strands_even or misfits or "even" in added)


def completed(sentence: Words, edits: Collection[Edit]) -> Edits:
    """Without what only a negation allows, such as "at all", where the negator has gone."""
    return tuple(sorted({*edits, *_leftovers(sentence, edits)}))


def at_odds(one: Edit, other: Edit, sentence: Words) -> bool:
    """Whether they touch, write the same, or would flip one clause twice."""
    between = sentence[min(one.stop, other.stop) : max(one.start, other.start)]
    negates = one.negates(sentence) or other.negates(sentence)
    return one.clashes(other, sentence) or (negates and _is_one_clause(between))


def _is_one_clause(between: Words) -> bool:
    return all(map(is_word, between)) and _JOINS.isdisjoint(between)


def _leftovers(sentence: Words, edits: Collection[Edit]) -> Iterator[Edit]:
    for edit in (each for each in edits if _lifts_negation(each, sentence)):
        for start in range(edit.stop + 1, len(sentence)):
            for phrase in _AFTER_NEGATORS:
                drop = Edit(start, start + len(phrase), ())
                if (
                    sentence[start : drop.stop] == phrase
                    and _is_one_clause(sentence[edit.stop : start])
                    and not any(drop.clashes(other, sentence) for other in edits)
                ):
                    yield drop


def _lifts_negation(edit: Edit, sentence: Words) -> bool:
    return edit.negates(sentence) and NEGATORS.isdisjoint(edit.words)
