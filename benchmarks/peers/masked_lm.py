"""ImplicitPrompt on AutoModelForMaskedLM, with our templates, label words and loss."""

from itertools import cycle

import torch
import transformers

from benchmarks.peers.usual import batches, freeze_lower, trainer_rate, training_rows
from sentilab.runs import Run


class MaskedLm(torch.nn.Module):
    def __init__(self, run: Run) -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()
        self.run, self.settings = run, run.config["model"]
        name, choices = self.settings["backbone"]["name"], run.read("task.json")["choices"]
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self.masked = transformers.AutoModelForMaskedLM.from_pretrained(name)
        self.templates, self.labels = choices["templates"], [*choices["label_words"]]
        self.words = [
            [ids[1] for ids in self.tokenizer([f" {word}" for word in some]).input_ids]
            for some in choices["label_words"].values()
        ]

    def prompted(self, row, template: str) -> str:
        cue = template.format(aspect=row.aspect).replace(" [MASK]", self.tokenizer.mask_token)
        return f" {row.text} {cue}"

    def scores(self, input_ids, attention_mask):
        logits = self.masked(input_ids, attention_mask=attention_mask).logits
        chances = logits[input_ids == self.tokenizer.mask_token_id].float().softmax(-1)
        return torch.stack([chances[:, ids].mean(1) for ids in self.words], dim=1).log()

    @torch.inference_mode()
    def __call__(self, rows, tuned: bool) -> None:
        for texts in batches([self.prompted(r, t) for r in rows for t in self.templates], tuned):
            self.scores(**self.tokenizer(texts, padding=True, return_tensors="pt")).tolist()

    def training_rate(self, tuned: bool) -> float:
        if share := self.settings["frozen_share"]:
            freeze_lower(self.masked, share)
        rows = [
            self.tokenizer(self.prompted(row, template)).data
            | {"labels": self.labels.index(row.label)}
            for row, template in zip(training_rows(self.run), cycle(self.templates))
        ]
        return trainer_rate(self.run, _Loss(self), rows, tuned, processing_class=self.tokenizer)


class _Loss(torch.nn.Module):
    def __init__(self, model: MaskedLm) -> None:
        super().__init__()
        self.model = model

    def forward(self, input_ids, attention_mask, labels):
        settings, scores = self.model.settings, self.model.scores(input_ids, attention_mask)
        small, big = settings["margin_small"], settings["margin_big"]
        margins = scores.new_tensor([[0, small, big], [small, 0, small], [big, small, 0]])
        gaps = margins[labels] - scores.gather(1, labels[:, None]) + scores
        loss = settings["alpha"] * torch.nn.functional.cross_entropy(scores, labels)
        return {"loss": loss + settings["beta"] * gaps.relu().mean()}
