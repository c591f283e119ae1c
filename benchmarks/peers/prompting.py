"""PEFT's prompt tuning, with our prompts. BERT gets a classifier head; T5 writes one token."""

import torch
import transformers
from peft import PromptTuningConfig, get_peft_model

from benchmarks.peers.usual import DEVICE, batches, trainer_rate, training_rows
from sentilab.runs import Run


class Peft:
    def __init__(self, run: Run) -> None:
        transformers.logging.set_verbosity_error()
        self.run, settings = run, run.config["model"]
        name, task = settings["backbone"]["name"], run.read("task.json")
        [(domain, template)] = task["choices"]["hard_prompts"].items()
        words = ",".join(settings["label_words"][label] for label in task["labels"])
        self.hard_prompt = template.format(domain=domain, labels=words)
        self.limit = {"truncation": True, "max_length": settings["max_length"]}
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self.is_t5 = transformers.AutoConfig.from_pretrained(name).is_encoder_decoder
        auto, kind = (
            (transformers.AutoModelForSeq2SeqLM, "SEQ_2_SEQ_LM")
            if self.is_t5
            else (transformers.AutoModelForSequenceClassification, "SEQ_CLS")
        )
        prompt = PromptTuningConfig(
            task_type=kind,
            num_virtual_tokens=settings["prompt_length"],
            num_transformer_submodules=1,
        )
        self.model = get_peft_model(auto.from_pretrained(name), prompt).to(DEVICE).eval()

    @torch.inference_mode()
    def __call__(self, rows, tuned: bool) -> None:
        for texts in batches([self.hard_prompt + row.text for row in rows], tuned):
            inputs = self.tokenizer(texts, return_tensors="pt", padding=True, **self.limit)
            if self.is_t5:
                inputs["decoder_input_ids"] = torch.zeros(len(texts), 1, dtype=torch.long)
            self.model(**inputs.to(DEVICE)).logits.softmax(-1)[..., :2].tolist()

    def training_rate(self, tuned: bool) -> float:
        rows = [
            self.tokenizer(self.hard_prompt + row.text, **self.limit).data
            | {"labels": [label] if self.is_t5 else label}
            for row in training_rows(self.run)
            for label in [int(row.label == "positive")]
        ]
        return trainer_rate(self.run, self.model, rows, tuned, processing_class=self.tokenizer)
