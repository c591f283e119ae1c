"""Sentiment research on Hydra and PyTorch Lightning."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentilab.errors import UserError

if TYPE_CHECKING:
    from sentilab.predictor import Predictor
    from sentilab.rewording import Reworder

__all__ = ["UserError", "load"]


def load(run_dir: str | Path, device: str | None = None, **dials: Any) -> "Predictor | Reworder":
    """The model of a finished run, on `device`: by default a GPU if there is one.

    `dials` change settings that need no new training, such as CTAT's `strength`.
    """
    # Here, so that `import sentilab` needs no torch.
    from sentilab.predictor import Predictor
    from sentilab.rewording import Reworder
    from sentilab.runs import Run

    return (Reworder if Run.open(run_dir).rewrites else Predictor)(run_dir, device, **dials)
