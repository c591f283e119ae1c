"""Shortcuts for the brief commands. They are never taken in a caller's own program."""

import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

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


@contextmanager
def quick_exit() -> Iterator[None]:
    """After a success, skip the second or two in which Python frees the libraries' objects.

    Exit handlers run last to first, so the libraries' own still do.
    """
    atexit.register(os._exit, 0)
    try:
        yield
        sys.stdout.flush()
    except BaseException:
        atexit.unregister(os._exit)
        raise
