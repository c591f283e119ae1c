"""`sentilab report`: a table and a plot from runs and sweeps."""

import argparse
import logging
from collections.abc import Mapping
from pathlib import Path

lazy from rich.console import Console
lazy from rich.table import Table

from sentilab.errors import UserError
from sentilab.files import atomic, write_text
from sentilab.reporting.gathering import gather
from sentilab.runs import Run
from sentilab.tables.writing import table_writer
lazy from sentilab.reporting.charts import scores
lazy from sentilab.reporting.comparing import Comparison, compare
lazy from sentilab.reporting.page import page
lazy from sentilab.reporting.tabulating import as_markdown, figures, in_words, latex, markdown

log = logging.getLogger(__name__)

_PLOTS = (".png", ".svg", ".pdf")
_SUFFIXES = (".html", ".md", ".tex", ".csv", *_PLOTS)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("sentilab report", description=__doc__)
    add = parser.add_argument
    add("folders", metavar="RUN_OR_SWEEP", nargs="+", type=Path)
    kinds = f"{', '.join(_SUFFIXES)}; may be repeated (default: report.html in a sweep's folder)"
    add("-o", "--output", type=Path, action="append", default=[], help=kinds)
    add("--metric", help="such as macro_f1 or val/loss (default: test accuracy, or joint)")
    add("--baseline", metavar="ROW", help="such as ript or prompt_length=5 (default: the first)")
    return parser


def main(arguments: list[str]) -> None:
    options = _parser().parse_intermixed_args(arguments)
    for path in options.output:
        if path.suffix.lower() not in _SUFFIXES:
            raise UserError(f"{path} must end in one of {', '.join(_SUFFIXES)}.")
    results, failures = gather(options.folders)
    comparison = compare(results, options.metric, options.baseline)
    _show(comparison)
    for job, cause in failures.items():
        log.warning("Failed: %s: %s", job, cause)
    first, *others = (folder.expanduser() for folder in options.folders)
    own_page = [] if others or Run(first).exists else [first / "report.html"]
    for path in options.output or own_page:
        _write(comparison, failures, path)
        log.info("Wrote %s", path)


def _show(comparison: Comparison) -> None:
    rows = in_words(comparison)
    table = Table(*rows[0], box=None, pad_edge=False)
    for row in rows:
        table.add_row(*row.values())
    # Wide enough that no figure is cut short.
    Console(markup=False, emoji=False, highlight=False, width=1000).print(table)


def _write(comparison: Comparison, failures: Mapping[str, str], path: Path) -> None:
    suffix, rows = path.suffix.lower(), in_words(comparison)
    failed = [" ".join(f"Failed: {job}: {cause}".split()) for job, cause in failures.items()]
    if suffix == ".html":
        write_text(path, page(comparison, failures))
    elif suffix in _PLOTS:
        with atomic(path) as draft:
            draft.write_bytes(scores(comparison, suffix[1:]))
    elif suffix == ".md":
        table = markdown([{as_markdown(k): as_markdown(v) for k, v in r.items()} for r in rows])
        write_text(path, "\n\n".join([table, *map(as_markdown, failed)]) + "\n")
    elif suffix == ".tex":
        write_text(path, "\n% ".join([latex(rows), *failed]) + "\n")
    else:
        numbers = figures(comparison)
        with table_writer(path, [*numbers[0]], "corpus") as write:
            for row in numbers:
                write(row)
