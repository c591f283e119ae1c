"""The `sentilab` command."""

import argparse
import gc
import sys
from contextlib import nullcontext
from importlib import import_module
from importlib.metadata import version

from sentilab.commands.exits import short_errors
from sentilab.commands.startup import quick_exit
from sentilab.messages import show_messages
lazy from sentilab.commands.launch import launch

_COMMANDS = {
    "train": "train a model (train.py in a checkout)",
    "evaluate": "test a finished run, or score rewrites (evaluate.py in a checkout)",
    "predict": "label or rewrite text with a finished run",
    "report": "compare runs and sweeps, in a table and a plot",
    "dashboards": "save W&B dashboards for sweeps and for transfer",
    "export": "copy a finished run with all that it needs",
    "download": "fetch what `train` would, for a machine without a network",
}
_PARSED_BY_HYDRA = ("train", "evaluate", "download")
_OFTEN_BRIEF = ("predict", "evaluate")
_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # importing torch makes a million, and few are garbage


def main(arguments: list[str] | None = None) -> None:
    is_own_process = arguments is None
    arguments = sys.argv[1:] if arguments is None else arguments
    show_messages()
    with short_errors():
        # Each command parses the rest itself.
        command = _parser().parse_args(arguments[:1]).command
        if command != "train":  # whose garbage may hold whole models
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        with quick_exit() if command in _OFTEN_BRIEF and is_own_process else nullcontext():
            if command in _PARSED_BY_HYDRA:
                launch(command, arguments[1:])
            else:
                import_module(f"sentilab.commands.{command}").main(arguments[1:])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sentilab", description="Sentiment research.")
    parser.add_argument("--version", action="version", version=version("sentilab"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
