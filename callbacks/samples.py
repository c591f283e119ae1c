"""Log a few rewrites at each validation: curves do not show what a model writes."""

import json
from typing import Any

from pytorch_lightning import Callback, Trainer
from pytorch_lightning.loggers import WandbLogger

from sentilab.runs import Run

_COLUMNS = ["text", "target", "output"]
_SAMPLES = 8


class SampleLog(Callback):
    def on_validation_end(self, trainer: Trainer, module: Any) -> None:
        if not trainer.is_global_zero or not trainer.loggers:
            return
        rows = module.outputs[:: len(module.outputs) // _SAMPLES + 1]
        path = Run(trainer.default_root_dir).samples
        path.parent.mkdir(exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            for row in rows:
                sample = {"step": trainer.global_step} | {key: row[key] for key in _COLUMNS}
                print(json.dumps(sample, ensure_ascii=False), file=file)
        for logger in trainer.loggers:
            if isinstance(logger, WandbLogger):
                table = [[row[key] for key in _COLUMNS] for row in rows]
                logger.log_text("val/samples", _COLUMNS, table, step=trainer.global_step)
