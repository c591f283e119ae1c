"""Sentiment research on Hydra and PyTorch Lightning."""

from pathlib import Path
from typing import Any

from sentilab.errors import UserError
lazy from sentilab.predictor import Predictor
lazy from sentilab.rewording import Reworder
lazy from sentilab.runs import Run

__all__ = ["UserError", "load"]


def load(run_dir: str | Path, device: str | None = None, **dials: Any) -> Predictor | Reworder:
    """The model of a finished run, on `device`: by default a GPU if there is one.

    `dials` change settings that need no new training, such as CTAT's `strength`.
    """
    return (Reworder if Run.open(run_dir).rewrites else Predictor)(run_dir, device, **dials)
