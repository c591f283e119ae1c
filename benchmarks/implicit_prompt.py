"""ImplicitPrompt beside the same method on AutoModelForMaskedLM and the transformers Trainer.

All have RoBERTa-base, the same laptop rows, template, label words, loss and batch sizes. Loading is
not timed.
"""

import tempfile
import time
from typing import Any

import torch

import sentilab
from benchmarks.harness import QUIET, apart, training_seconds
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.hardware import FULL_PRECISION, on_this_machine
from sentilab.runs import Run
from sentilab.settings import Config

ROWS = 192
_COMMON = [
    *("model=implicit_prompt", "data=semeval_laptop", f"data.max_train={ROWS}", "data.max_eval=3"),
    *("model.templates=['The {aspect} is [MASK].']", "trainer.max_epochs=1", *QUIET),
]


def _test_rows() -> list[Any]:
    return build_corpus(
        compose_config(["data=semeval_laptop", f"data.max_eval={ROWS}"])["data"]
    ).test


def ours(folder: str) -> tuple[float, float]:
    training = training_seconds(*_COMMON, folder=folder)
    predictor, rows = sentilab.load(folder), _test_rows()
    start = time.perf_counter()
    predictor.predict([row.text for row in rows], aspect=[row.aspect for row in rows])
    return training, time.perf_counter() - start


def plain(folder: str, tuned: bool) -> tuple[float, float]:
    """With the settings and the label words of the run in `folder`."""
    import transformers

    transformers.logging.set_verbosity_error()
    config, lists = Run(folder).config, Run(folder).read("task.json")["choices"]["label_words"]
    settings, corpus = config["model"], build_corpus(config["data"])
    tokenizer = transformers.AutoTokenizer.from_pretrained(settings["backbone"]["name"])
    words = [[tokenizer(f" {word}").input_ids[1] for word in some] for some in lists.values()]
    small, big = settings["margin_small"], settings["margin_big"]
    margins = torch.tensor([[0, small, big], [small, 0, small], [big, small, 0]])

    class Model(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.masked = transformers.AutoModelForMaskedLM.from_pretrained(
                settings["backbone"]["name"]
            )

        def forward(self, input_ids: Any, attention_mask: Any, labels: Any) -> Any:
            logits = self.masked(input_ids, attention_mask=attention_mask).logits
            chances = logits[input_ids == tokenizer.mask_token_id].float().softmax(-1)
            scores = torch.stack([chances[:, ids].mean(1) for ids in words], dim=1).log()
            gaps = margins.to(scores)[labels] - scores.gather(1, labels[:, None]) + scores
            loss = settings["alpha"] * torch.nn.functional.cross_entropy(scores, labels)
            return {"loss": loss + settings["beta"] * gaps.relu().mean(), "logits": scores}

    def encoded(rows: list[Any]) -> list[Config]:
        return [
            tokenizer(f" {row.text} The {row.aspect} is{tokenizer.mask_token}.").data
            | {"labels": corpus.labels.index(row.label)}
            for row in rows
        ]

    machine = on_this_machine(config["trainer"])
    with tempfile.TemporaryDirectory() as scratch:
        arguments = transformers.TrainingArguments(
            scratch,
            num_train_epochs=1,
            per_device_train_batch_size=config["data"]["batch_size"],
            per_device_eval_batch_size=config["data"]["eval_batch_size"],
            learning_rate=settings["lr"],
            train_sampling_strategy="group_by_length" if tuned else "random",
            bf16=tuned and machine["precision"] != FULL_PRECISION,
            use_cpu=machine["accelerator"] == "cpu",
            save_strategy="no",
            report_to=[],
            disable_tqdm=True,
        )
        trainer = transformers.Trainer(
            Model(), arguments, train_dataset=encoded(corpus.train), processing_class=tokenizer
        )
        training = trainer.train().metrics["train_runtime"]
        return training, trainer.predict(encoded(_test_rows())).metrics["test_runtime"]


def measure() -> list[Config]:
    with tempfile.TemporaryDirectory() as folder:
        results = {
            "implicit_prompt": apart(ours, folder),
            "Trainer": apart(plain, folder, False),
            "Trainer, grouped, bfloat16": apart(plain, folder, True),
        }
    (peer_training, peer_prediction), _ = results["Trainer"]
    return [
        {
            "": name,
            "training, rows/s": f"{ROWS / training:.1f} ({peer_training / training:.1f}x)",
            "prediction, rows/s": f"{ROWS / prediction:.1f} ({peer_prediction / prediction:.1f}x)",
            "peak GB": round(peak, 1),
        }
        for name, ((training, prediction), peak) in results.items()
    ]
