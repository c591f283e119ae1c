"""A comparison as a table: in figures for a spreadsheet, and in words for the other formats."""

import re
from collections.abc import Sequence

from sentilab.reporting.comparing import Comparison, Line
from sentilab.reporting.grouping import short, shown
from sentilab.settings import Config

_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_LATEX |= {"<": "$<$", ">": "$>$", "|": "$|$", "±": r"$\pm$", "[": "{[}"}
_LATEX |= {mark: f"\\{mark}" for mark in "&%$#_{}"}


def figures(comparison: Comparison) -> list[Config]:
    return [
        {"corpus": corpus}
        | line.group.settings
        | {"metric": comparison.metric, "mean": line.mean, "sd": line.spread}
        | dict(zip(("low", "high"), line.interval or (None, None), strict=True))
        | {"runs": len(line.group.results), "validation": line.validation}
        | {"lead": line.lead, "p": line.p, "relative_score": line.relative}
        for corpus, lines in comparison.tests.items()
        for line in lines
    ]


def in_words(comparison: Comparison) -> list[dict[str, str]]:
    """Without the columns that would be empty."""
    several = len(comparison.tests) > 1
    rows = [
        {"corpus": corpus if several else ""} | _worded(line, comparison.metric)
        for corpus, lines in comparison.tests.items()
        for line in lines
    ]
    used = [column for column in rows[0] if any(row[column] for row in rows)]
    return [{column: row[column] for column in used} for row in rows]


def _worded(line: Line, metric: str) -> dict[str, str]:
    def number(value: float | None, form: str = ".3f") -> str:
        return "" if value is None else format(value, form)

    settings = line.group.settings
    named = {short(key, settings): shown(value) for key, value in settings.items()}
    spread = "" if line.spread is None else f" ± {line.spread:.3f}"
    return (named or {"model": line.group.name}) | {
        metric: number(line.mean) + spread,
        "95% interval": "-".join(map(number, line.interval or ())),
        "runs": str(len(line.group.results)),
        "validation": number(line.validation),
        "lead": number(line.lead, "+.3f"),
        "p": number(line.p),
        "relative score": number(line.relative, "+.1%"),
    }


def markdown(table: Sequence[Config]) -> str:
    """Of cells that are Markdown already."""
    header = list(table[0])
    rows = [header, ["---"] * len(header), *(map(str, row.values()) for row in table)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def as_markdown(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>|&~$]|\b_|_\b", r"\\\g<0>", " ".join(text.split()))


def latex(table: Sequence[dict[str, str]]) -> str:
    def row(cells: Sequence[str]) -> str:
        plain = (" ".join(cell.split()).translate(str.maketrans(_LATEX)) for cell in cells)
        return " & ".join(plain) + r" \\"

    head = [rf"\begin{{tabular}}{{{'l' * len(table[0])}}}", r"\toprule", row([*table[0]])]
    body = [r"\midrule", *(row([*each.values()]) for each in table), r"\bottomrule"]
    return "\n".join([r"% Needs \usepackage{booktabs}", *head, *body, r"\end{tabular}"])
