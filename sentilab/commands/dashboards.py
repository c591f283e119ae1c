"""`sentilab dashboards`: save W&B dashboards for the prompt-length sweep, margins and transfer."""

import argparse
from importlib.util import find_spec

lazy import wandb

from sentilab.errors import UserError
lazy from sentilab.reporting.dashboards import dashboards


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("sentilab dashboards", description=__doc__)
    parser.add_argument("entity", metavar="ENTITY", help="your W&B user or team")
    parser.add_argument("--project", default="sentilab", help="default: %(default)s")
    options = parser.parse_args(arguments)
    if not find_spec("wandb_workspaces"):
        raise UserError("Dashboards need wandb-workspaces: pip install 'sentilab[dashboards]'")
    try:
        for board in dashboards(options.entity, options.project):
            print(f"{board.name}: {board.save().url}")
    except wandb.errors.Error as error:
        raise UserError(
            f"W&B did not save the dashboards: {error}\n"
            "Check that you have run `wandb login`, and that the project exists."
        ) from error
