"""Write the test set's predictions, and their confusion matrix."""

from typing import Any

from pytorch_lightning import Callback, Trainer

from sentilab.files import write_json, write_json_lines
from sentilab.runs import Run


class PredictionWriter(Callback):
    def on_test_end(self, trainer: Trainer, module: Any) -> None:
        if not trainer.is_global_zero:
            return
        by_id = {output["id"]: output for output in module.outputs}
        rows = trainer.datamodule.corpus.test  # type: ignore[attr-defined]
        run = Run(trainer.default_root_dir)
        write_json_lines(run.predictions, (by_id[row.id] for row in rows if row.id in by_id))
        if module.confusion:
            write_json(run.confusion, module.confusion)
