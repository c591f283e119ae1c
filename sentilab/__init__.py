"""Sentiment research on Hydra and PyTorch Lightning."""

from pathlib import Path
from typing import TYPE_CHECKING

from sentilab.errors import UserError

if TYPE_CHECKING:
    from sentilab.predictor import Predictor

__all__ = ["UserError", "load"]


def load(run_dir: str | Path, device: str | None = None) -> "Predictor":
    """The model of a finished run, on `device`: by default a GPU if there is one."""
    from sentilab.predictor import Predictor  # here, so that `import sentilab` needs no torch

    return Predictor(run_dir, device)
