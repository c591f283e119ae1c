"""Choose rows. Every choice follows from the texts alone, not from file order or the run's seed."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from sentilab.datamodules.examples import Example


def carve(rows: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """The remaining rows, and a `share` of each label in each domain.

    A sentence's aspects stay together, and count under the label of the first in the alphabet.
    """

    def unit(row: Example) -> str:
        return row.id if row.aspect is None else row.digest

    firsts: dict[str, Example] = {}
    for row in sorted(rows, key=lambda row: (row.aspect or "", row.aspect_at or 0)):
        firsts.setdefault(unit(row), row)
    strata = _shuffled_strata(firsts.values(), lambda row: (row.domain, row.label), "carve")
    taken = {unit(row) for stratum in strata for row in stratum[: round(share * len(stratum))]}
    return [r for r in rows if unit(r) not in taken], [r for r in rows if unit(r) in taken]


def subsample(
    rows: Sequence[Example], limit: int | None, *, balanced: bool = False, seed: int = 0
) -> list[Example]:
    """At most `limit` rows, with the labels in their own proportions or in equal ones.

    A label's implicit and explicit rows count as two labels.
    """
    if not rows or (not balanced and (limit is None or limit >= len(rows))):
        return list(rows)
    strata = _shuffled_strata(rows, lambda row: (row.label, row.implicit), f"sample{seed}")
    if balanced:
        smallest = min(map(len, strata))
        strata = [stratum[:smallest] for stratum in strata]
    ranked = sorted(
        (rank / len(stratum), str(row.label), row.id)
        for stratum in strata
        for rank, row in enumerate(stratum)
    )
    taken = {row_id for *_, row_id in ranked[:limit]}
    return [row for row in rows if row.id in taken]


def distinct(rows: Sequence[Example]) -> list[Example]:
    """Each text, or each aspect of it, once, without those that carry more than one label."""
    copies = defaultdict(list)
    for row in rows:
        copies[row.question].append(row)
    return [same[0] for same in copies.values() if len({row.label for row in same}) == 1]


def _shuffled_strata(
    rows: Iterable[Example], stratum_of: Callable[[Example], Hashable], salt: str
) -> list[list[Example]]:
    strata = defaultdict(list)
    for row in sorted(rows, key=lambda r: hashlib.sha1(f"{salt}{r.question}".encode()).digest()):
        strata[stratum_of(row)].append(row)
    return list(strata.values())
