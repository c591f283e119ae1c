"""The `sentilab` command."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from sentilab.commands import predict
from sentilab.errors import UserError
from sentilab.messages import show_messages

_COMMANDS = {
    "train": "train a model (train.py in a checkout)",
    "evaluate": "test a finished run (evaluate.py in a checkout)",
    "predict": "label text with a finished run",
}
_INTERRUPTED = 130


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    show_messages()
    with _short_errors():
        # Each command parses the rest itself.
        command = _parser().parse_args(arguments[:1]).command
        if command == "predict":
            predict.main(arguments[1:])
        else:
            from sentilab.commands.launch import launch

            launch(command, arguments[1:])


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sentilab", description="Sentiment research.")
    parser.add_argument("--version", action="version", version=version("sentilab"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


@contextmanager
def _short_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
