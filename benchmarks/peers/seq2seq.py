"""T5-small, for the rewriters that have no peer of their own: the smallest usual generator."""

import transformers

from benchmarks.peers.usual import batches, sentences, trainer_rate, training_rows
from sentilab.runs import Run

_NAME = "google-t5/t5-small"
_TRAINING_ROWS = 192


class T5:
    """It writes as many tokens as it reads."""

    def __init__(self, run: Run) -> None:
        transformers.logging.set_verbosity_error()
        self.run, self.tokenizer = run, transformers.AutoTokenizer.from_pretrained(_NAME)
        self.model = transformers.AutoModelForSeq2SeqLM.from_pretrained(_NAME)

    def __call__(self, rows, tuned: bool) -> None:
        for texts in batches(sentences(rows), tuned, 64):
            inputs = self.tokenizer(texts, padding=True, return_tensors="pt")
            length = int(inputs.attention_mask.sum()) // len(texts)
            self.model.generate(**inputs, min_new_tokens=length, max_new_tokens=length)

    def training_rate(self, tuned: bool) -> float:
        some = training_rows(self.run)[:_TRAINING_ROWS]
        rows = [self.tokenizer(row.text, text_target=row.text).data for row in some]
        collator = transformers.DataCollatorForSeq2Seq(self.tokenizer)
        return trainer_rate(self.run, self.model, rows, tuned, data_collator=collator)
