"""Write the test set's predictions, and their confusion matrix."""

import json
from typing import Any

from pytorch_lightning import Callback, Trainer

from sentilab.files import write_json, write_text
from sentilab.runs import Run


class PredictionWriter(Callback):
    def on_test_end(self, trainer: Trainer, module: Any) -> None:
        if not trainer.is_global_zero:
            return
        by_id = {output["id"]: output for output in module.outputs}
        rows = trainer.datamodule.corpus.test  # type: ignore[attr-defined]
        lines = [json.dumps(by_id[row.id], ensure_ascii=False) for row in rows if row.id in by_id]
        run = Run(trainer.default_root_dir)
        write_text(run.predictions, "\n".join(lines) + "\n")
        write_json(run.confusion, module.confusion)
