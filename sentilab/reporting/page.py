"""A report as one HTML page, which needs no other file and runs no script."""

import heapq
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from sentilab.reporting import charts
from sentilab.reporting.comparing import Comparison
from sentilab.reporting.grouping import Group
from sentilab.reporting.tabulating import in_words
from sentilab.settings import Config
from sentilab.text.differences import differences

_ERRORS = 10
_REWRITES = 20


def page(comparison: Comparison, failures: Mapping[str, str]) -> str:
    loader = PackageLoader("sentilab.reporting", ".")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return templates.get_template("page.html").render(
        metric=comparison.metric,
        table=in_words(comparison),
        failures=failures,
        plot=_embedded(charts.scores(comparison, "svg")),
        tests=[
            {
                "corpus": corpus,
                "first": lines[0].group.results[0],
                "curves": _embedded(charts.learning_curves(lines, "svg")),
                "groups": [_details(line.group) for line in lines],
            }
            for corpus, lines in comparison.tests.items()
        ],
    )


def _embedded(svg: bytes | None) -> str | None:
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}" if svg else None


def _details(group: Group) -> Config:
    first = group.results[0]
    details = {"name": group.name, "runs": [result.run.folder.name for result in group.results]}
    if first.rewrites:
        rows = first.rows[:: len(first.rows) // _REWRITES + 1]
        return details | {"rewrites": [row | {"marked": [*_marked(row)]} for row in rows]}
    counts = Counter((row["label"], row["prediction"]) for r in group.results for row in r.rows)
    labels = [*first.rows[0]["scores"]]
    wrong = (row for row in first.rows if row["prediction"] != row["label"])
    return details | {
        "confusion": {true: {said: counts[true, said] for said in labels} for true in labels},
        "errors": heapq.nsmallest(_ERRORS, wrong, key=lambda row: row["scores"][row["label"]]),
    }


def _marked(row: Config) -> Iterator[tuple[str, str, str]]:
    """In turn: what was kept, what was then removed, and what was written in its place."""
    text, done = row["text"], 0
    for start, end, new in differences(text, row["output"]):
        yield text[done:start], text[start:end], new
        done = end
    yield text[done:], "", ""
