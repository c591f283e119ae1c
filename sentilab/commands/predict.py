"""`sentilab predict`: a table or lines of text in, the same rows with their answers out."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import Annotated

from pydantic import Field
from tqdm import tqdm

from sentilab.commands.startup import import_bare_lightning
from sentilab.datamodules.labels import pole
from sentilab.errors import UserError
from sentilab.runs import Run
from sentilab.settings import AUTO, checked
from sentilab.tables.reading import FORMATS, Table, open_table
from sentilab.tables.writing import SUFFIXES, table_writer
lazy from sentilab.hardware import keep_freed_memory
lazy from sentilab.labelling import Labeller, TableRewriter
lazy from sentilab.predictor import Predictor
lazy from sentilab.rewording import Reworder

_ROLES = ("text", "aspect", "domain")
_DIALS = ("strength", "mu")
_REWRITING = ("target", "explain", "alternatives")
_MOST_ALTERNATIVES = 20  # each is a column
_ROWS_AT_ONCE = 1024


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "sentilab predict", description="Label or rewrite FILE's rows."
    )
    add = parser.add_argument
    add("run", metavar="RUN", help="the folder of a finished run")
    add("file", metavar="FILE", nargs="?", type=Path, help="a table, or lines (default: stdin)")
    add("-o", "--output", type=Path, help=f"{', '.join(SUFFIXES)} (default: JSON Lines on stdout)")
    add("--target", help="positive or negative, for a run that rewrites")
    add("--explain", action="store_true", help="add how each rewrite came about")
    add(
        "--alternatives",
        type=int,
        default=0,
        metavar="N",
        help="add N more of the editor's rewrites",
    )
    for dial in _DIALS:
        add(f"--{dial}", type=float, help="of a CTAT run's edit (default: the run's own)")
    for role in _ROLES:
        add(f"--{role}-column", metavar="NAME", help="default: as in training, or a usual name")
    asked = parser.add_mutually_exclusive_group().add_argument
    asked("--aspect", help="the aspect of every row")
    asked("--aspects", metavar="A,B", help="aspects to ask of every row, each with its own columns")
    add("--domain", help="the domain of every row (default: its own, or the mean of all)")
    add("--format", choices=FORMATS, help="FILE's (default: by its name; lines on stdin)")
    add("--encoding", help="FILE's (default: recognised)")
    add("--sheet", help="of a workbook (default: the one that holds a table)")
    add("--device", help="such as cpu or cuda:1 (default: a GPU if there is one)")
    return parser


def main(arguments: list[str]) -> None:
    options = _parser().parse_intermixed_args(arguments)
    run = Run.open(options.run)
    _check_output(options.output, options.file, run)
    if run.rewrites:
        options.target = pole(options.target, "--target ")
        checked(
            options.alternatives,
            Annotated[int, Field(ge=0, le=_MOST_ALTERNATIVES)],
            "--alternatives",
        )
    elif unfit := [name for name in _REWRITING if getattr(options, name)]:
        raise UserError(f"{run} labels text, and does not rewrite it. Leave --{unfit[0]} out.")
    data = run.config["data"]
    given = {role: getattr(options, f"{role}_column") for role in _ROLES}
    trained = {role: data.get(f"{role}_column") for role in _ROLES}
    reading = {key: getattr(options, key) for key in ("format", "encoding", "sheet")}
    with open_table(options.file, names=[*given.values(), *trained.values()], **reading) as table:
        wanted = {
            r: given[r] or (trained[r] if trained[r] in table.header else AUTO) for r in _ROLES
        }
        columns = _columns(table, wanted, options, run)
        labeller = _labeller(run, table, columns, options)
        typed = not options.file and sys.stdin.isatty()
        rows = labeller.rows(1 if typed else _ROWS_AT_ONCE)
        with table_writer(options.output, labeller.header, str(columns["text"])) as write:
            for row in tqdm(rows, unit=" rows", disable=None if options.output else True):
                write(row)


def _labeller(
    run: Run, table: Table, columns: dict[str, str | None], options: argparse.Namespace
) -> Labeller | TableRewriter:
    dials = {dial: value for dial in _DIALS if (value := getattr(options, dial)) is not None}
    import_bare_lightning()
    keep_freed_memory()
    if run.rewrites:
        reworder = Reworder(run.folder, options.device, **dials)
        asked = {name: getattr(options, name) for name in _REWRITING}
        return TableRewriter(reworder, table, str(columns["text"]), **asked)
    predictor = Predictor(run.folder, options.device, **dials)
    return Labeller(predictor, table, columns, _aspects(options), options.domain)


def _columns(
    table: Table, wanted: dict[str, str | None], options: argparse.Namespace, run: Run
) -> dict[str, str | None]:
    task, asked = run.read("task.json"), options.aspect or options.aspects
    if not task["aspects"] and (asked or options.aspect_column):
        raise UserError(f"{run} takes whole texts. Train model=implicit_prompt to label aspects.")
    if asked or not task["aspects"]:
        wanted["aspect"] = None
    if options.domain or run.rewrites or len(task["domains"]) == 1:
        wanted["domain"] = None
    columns = {role: table.find(role, wanted[role], f"--{role}-column ") for role in _ROLES}
    if task["aspects"] and not asked and not columns["aspect"]:
        raise UserError(
            f"{run} labels aspects, and there is no column of them among {table.header}.\n"
            "Name one with --aspect-column NAME, or ask every row with --aspects food,service."
        )
    return columns


def _aspects(options: argparse.Namespace) -> dict[str, str | None]:
    """By the start of their columns' names."""
    if not options.aspects:
        return {"": options.aspect}
    names = [name.strip() for name in re.split("[,，]", options.aspects) if name.strip()]
    if not names:
        raise UserError("--aspects names no aspect. Write it as in --aspects food,service.")
    return {f"{name}_": name for name in names}


def _check_output(output: Path | None, file: Path | None, run: Run) -> None:
    if output is None:
        return
    if output.suffix.lower() not in SUFFIXES:
        raise UserError(f"{output} must end in one of {', '.join(SUFFIXES)}.")
    if output.exists():
        source = file.stat() if file else os.fstat(sys.stdin.fileno())
        if os.path.samestat(output.stat(), source):
            raise UserError(f"{output} is the input. Give another name for the output.")
        if output.resolve() == run.predictions.resolve():
            raise UserError(f"{output} is part of the run. Give another name for the output.")
