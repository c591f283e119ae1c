"""transformers' text-classification pipeline, and its Trainer."""

import transformers

from benchmarks.peers.usual import TUNED_BATCH, trainer_rate, training_rows
from sentilab.runs import Run


class Pipeline:
    def __init__(self, run: Run) -> None:
        transformers.logging.set_verbosity_error()
        self.run, model = run, run.config["model"]
        self.classify = transformers.pipeline("text-classification", model["backbone"]["name"])
        self.limit = {"truncation": True, "max_length": model["max_length"]}

    def __call__(self, rows, tuned: bool) -> None:
        texts = sorted((row.text for row in rows), key=len)
        self.classify(texts, batch_size=TUNED_BATCH if tuned else 1, **self.limit)

    def training_rate(self, tuned: bool) -> float:
        model, tokenizer = self.classify.model, self.classify.tokenizer
        rows = [
            tokenizer(row.text, **self.limit).data | {"labels": int(row.label == "positive")}
            for row in training_rows(self.run)
        ]
        return trainer_rate(self.run, model, rows, tuned, processing_class=tokenizer)
