"""Start a command that trains nothing without the seconds that Lightning's import takes."""

import sys
from importlib import import_module

_TRAINING_LIBRARIES = ("pytorch_lightning", "lightning_fabric", "torchmetrics")
# A LightningModule's constructor asks torchmetrics for its version.
_NEEDED = ("pytorch_lightning.core.module", "pytorch_lightning.core.datamodule", "torchmetrics")


def import_bare_lightning() -> None:
    """The methods need two base classes. The Trainer, the loggers and the metrics stay lazy.

    This changes how those libraries load, which is for a process of ours, never for a caller's.
    """
    import_module("torch")
    mode, earlier_filter = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(lambda importer, *_: str(importer).startswith(_TRAINING_LIBRARIES))
    sys.set_lazy_imports("all")
    try:
        for name in _NEEDED:
            import_module(name)
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(earlier_filter)
