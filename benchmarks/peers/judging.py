"""The scorer's neural judges: a pipeline, and a loss as in Hugging Face's perplexity metric."""

import torch
import transformers

from benchmarks.peers.usual import batches
from sentilab.runs import Run


class Judges:
    def __init__(self, run: Run) -> None:
        judge, model = (run.config["judges"][key] for key in ("transformer", "language_model"))
        self.classify = transformers.pipeline("text-classification", judge)
        self.causal = transformers.AutoModelForCausalLM.from_pretrained(model)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        self.tokenizer.pad_token = self.tokenizer.eos_token

    @torch.inference_mode()
    def __call__(self, rows, tuned: bool) -> None:
        """Always tuned."""
        for texts in batches([row.text for row in rows], True):
            self.classify(texts, batch_size=len(texts))
            framed = [self.tokenizer.bos_token + text for text in texts]
            batch = self.tokenizer(framed, padding=True, return_tensors="pt")
            logits, ids = self.causal(**batch).logits[:, :-1], batch.input_ids[:, 1:]
            torch.nn.functional.cross_entropy(logits.flatten(0, 1), ids.flatten(), reduction="none")
