"""Shortcuts for a process that only predicts. They are never taken in a caller's own program."""

import os
import sys
from importlib import import_module
from typing import NoReturn

_TRAINING_LIBRARIES = ("pytorch_lightning", "lightning_fabric", "torchmetrics")
# A LightningModule's constructor asks torchmetrics for its version.
_NEEDED = ("pytorch_lightning.core.module", "pytorch_lightning.core.datamodule", "torchmetrics")


def import_bare_lightning() -> None:
    """The methods need two base classes. The Trainer, the loggers and the metrics stay lazy."""
    import_module("torch")
    if "scipy" in sys.modules:  # then someone else is at work here
        return
    mode, earlier_filter = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda importer, *_: str(importer).startswith(_TRAINING_LIBRARIES))
    sys.set_lazy_imports("all")
    sys.modules["scipy"] = None  # type: ignore[assignment]  # or torchmetrics loads scipy.signal
    try:
        for name in _NEEDED:
            import_module(name)
    finally:
        del sys.modules["scipy"]
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(earlier_filter)


def exit_at_once() -> NoReturn:
    """Python would take a second or two to free torch's and transformers' objects."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)
