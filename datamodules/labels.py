"""What the labels in a user's file mean."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from sentilab.errors import UserError
from sentilab.settings import Config
from sentilab.tables.columns import column_key, fold
from sentilab.text.polarity import OPPOSITE

POLARITIES = ("negative", "neutral", "positive")
_NAMES = {
    "negative": "negative neg bad unfavorable unfavourable 消极 负面 负向 负 差评 差 贬义 不满意",
    "neutral": "neutral neu neut 中性 中立 中评 中 一般 适中",
    "positive": "positive pos good favorable favourable 积极 正面 正向 正 好评 好 褒义 满意",
}
_POLARITY = {name: polarity for polarity, names in _NAMES.items() for name in names.split()}
_NUMBERED = [
    {"0": "negative", "1": "positive"},
    {"-1": "negative", "0": "neutral", "1": "positive"},
]
_MISSING = {"", "-", "?", "na", "n/a", "#n/a", "nan", "null", "#div/0!", "#value!", "#ref!"}
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?(?:e[+-]\d\d)?")
_STARS = re.compile(r"(\d(?:[.,]\d)?) ?(?:stars?|星|分|/ ?5|out of 5(?: stars)?)|([★⭐]+)☆*")
_STAR_COLUMN = re.compile("rating|star|score|分|星")
_RARE_SHARE = 0.02
_CODE = re.compile(r"[a-z]|.*\d.*")  # such as A, 2 or class_1


def label_key(spelled: str) -> str:
    """The same for `Positive ` and `positive`, and for `1`, `+1` and `1.0`."""
    key = fold(spelled).replace("\N{MINUS SIGN}", "-")
    return f"{float(key.replace(',', '.')):.15g}" if _NUMBER.fullmatch(key) else key


def polarities(labels: Collection[str]) -> dict[str, str]:
    """Of the labels whose polarity is known. That of a number depends on the others."""
    numbered = next((scale for scale in _NUMBERED if set(labels) <= scale.keys()), {})
    known = {label: numbered.get(label) or _POLARITY.get(fold(label)) for label in labels}
    return {label: polarity for label, polarity in known.items() if polarity}


def spans_both_poles(labels: Collection[str]) -> bool:
    """Whether each label's polarity is known, and negative and positive are among them."""
    known = polarities(labels)
    return len(known) == len(labels) and OPPOSITE.keys() <= {*known.values()}


def pole(name: str | None, option: str) -> str:
    """`negative` or `positive`, from any of their usual names."""
    if (found := polarities([name or ""]).get(name or "")) in OPPOSITE:
        return str(found)
    problem = f"{name!r} is no sentiment to rewrite to" if name else "This run rewrites text"
    raise UserError(f"{problem}. Give {option}positive or {option}negative.")


def in_order(labels: Collection[str]) -> list[str]:
    """From negative to positive, then the others by name."""
    rank = {label: POLARITIES.index(polarity) for label, polarity in polarities(labels).items()}
    return sorted(labels, key=lambda label: (rank.get(label, len(POLARITIES)), label))


def relabelled(data: Config, renamed: Mapping[str, str | None]) -> Config:
    """A `data` section whose labels have other names. None drops a label's rows."""
    names = {key: renamed.get(label, label) for key, label in data.get("label_names", {}).items()}
    labels = [*dict.fromkeys(filter(None, renamed.values()))]
    return data | {"labels": labels, "label_names": {**renamed, **names}}


def with_two_poles(data: Config) -> Config:
    """A `data` section as rewriters take it: `negative` and `positive`, with no neutral rows."""
    known = polarities(data["labels"])
    if not spans_both_poles(data["labels"]):
        first, last = data["labels"][0], data["labels"][-1]
        raise UserError(
            f"Rewriting needs a negative and a positive label, and {data['name']} has "
            f"{data['labels']}.\nName them, as in 'data.label_names={{{first}:negative,"
            f"{last}:positive}}'; null drops a label."
        )
    poles = {label: each if each in OPPOSITE else None for label, each in known.items()}
    return relabelled(data, poles) | {"labels": list(OPPOSITE)}


def words_by_label(labels: Collection[str], given: Mapping[str, Any]) -> dict[str, Any]:
    """What is `given` for each label, else for its polarity, else the label itself."""
    by_key, known = {label_key(label): word for label, word in given.items()}, polarities(labels)
    if unknown := by_key.keys() - {*map(label_key, labels), *POLARITIES}:
        raise UserError(f"model.label_words has {min(unknown)!r}, which is none of {list(labels)}.")
    words = {
        each: by_key.get(label_key(each)) or by_key.get(known.get(each, "")) for each in labels
    }
    if codes := [each for each in labels if not words[each] and _CODE.fullmatch(fold(each))]:
        example = ",".join(f"{code}:WORD" for code in codes[:3])
        raise UserError(
            f"The labels {codes} are codes, which mean nothing to a language model. Give each a "
            f"word, as in 'model.label_words={{{example}}}'."
        )
    return {label: word or fold(label).replace("_", " ") for label, word in words.items()}


def name_labels(spellings: Iterable[str], column: str) -> dict[str, str | None]:
    """The label that each `label_key` stands for, or None where it marks a missing one."""
    found = defaultdict(list)
    for spelled in spellings:
        found[label_key(spelled)].append(" ".join(spelled.split()))
    missing = {key: None for key in found if key in _MISSING}
    keys = [key for key in found if key not in _MISSING]
    if stars := _stars(keys, column):
        return {key: POLARITIES[(n > 2) + (n >= 4)] for key, n in stars.items()} | missing
    # The greatest spelling is the one in lower case, if the file has that.
    names = {key: key if _NUMBER.fullmatch(key) else max(found[key]) for key in keys}
    counts = Counter({key: len(found[key]) for key in sorted(keys)})
    commonest: dict[str, str] = {}  # `pos` beside `positive` is one label
    for key, _ in counts.most_common():
        names[key] = commonest.setdefault(_POLARITY.get(key, key), names[key])
    return names | missing


def stray_label(spellings: Iterable[str], column: str) -> str | None:
    """A rare value, such as a row of totals has, without which the labels are a numbered scale."""
    counts = Counter(key for key in map(label_key, spellings) if key not in _MISSING)
    rare = max(1, _RARE_SHARE * counts.total())
    no_stars = [key for key in counts if not _stars({key, "5"}, column)]
    no_numbers = [key for key in counts if not _NUMBER.fullmatch(key)]
    for odd, scale in (
        (no_stars, _stars(counts.keys() - no_stars, column) or {}),
        (no_numbers, polarities(counts.keys() - no_numbers)),
    ):
        if len(scale) > 1 and 0 < sum(counts[key] for key in odd) <= rare:
            return odd[0]
    return None


def _stars(keys: Collection[str], column: str) -> dict[str, float] | None:
    """Numbers from 1 to 5 are stars if they say so, their column does, or there is a 5."""
    stars, said = {}, bool(_STAR_COLUMN.search(column_key(column)))
    for key in keys:
        if found := _STARS.fullmatch(key.replace("\ufe0f", "")):
            stars[key], said = float(label_key(found[1])) if found[1] else len(found[2]), True
        elif _NUMBER.fullmatch(key):
            stars[key] = float(key)
    fits = len(stars) == len(keys) and all(1 <= n <= 5 for n in stars.values())
    top = max(stars.values(), default=0)
    return stars if fits and (top == 5 or (said and top > 3)) else None
