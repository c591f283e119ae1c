"""The usual ways to batch and to train, at their defaults and tuned."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any

import torch
from more_itertools import chunked
from torch.nn.attention import sdpa_kernel
lazy import transformers

from sentilab.networks.attention import KERNELS
from sentilab.runs import Run
from sentilab.text.sentences import sentence_spans
lazy from sentilab.datamodules.corpus import build_corpus

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
TUNED_BATCH = 64 if DEVICE == "cuda" else 16


def batches(items: Sequence[Any], tuned: bool, size: int = TUNED_BATCH) -> Iterator[list[Any]]:
    """One at a time, as a pipeline does, or sorted by length."""
    return chunked(sorted(items, key=len), size) if tuned else chunked(items, 1)


def sentences(rows: Sequence[Any]) -> list[str]:
    return [row.text[span] for row in rows for span in sentence_spans(row.text, 64)]


def training_rows(run: Run) -> list[Any]:
    return build_corpus(run.config["data"]).train


def freeze_lower(model: Any, share: float) -> None:
    """The embeddings, and this share of the layers."""
    body = model.base_model
    for part in (body.embeddings, *body.encoder.layer[: round(share * len(body.encoder.layer))]):
        part.requires_grad_(False)


def trainer_rate(
    run: Run, model: Any, rows: Sequence[Any], tuned: bool, **trainer_options: Any
) -> float:
    """Tuned: grouped by length, in our precision, and without cuDNN's attention."""
    transformers.logging.set_verbosity_error()
    with tempfile.TemporaryDirectory() as folder, sdpa_kernel(KERNELS) if tuned else nullcontext():
        arguments = transformers.TrainingArguments(
            folder,
            num_train_epochs=1,
            per_device_train_batch_size=run.config["data"]["batch_size"],
            train_sampling_strategy="group_by_length" if tuned else "random",
            bf16=tuned and run.manifest["trained_with"]["precision"] == "bf16-mixed",
            use_cpu=DEVICE == "cpu",
            save_strategy="no",
            report_to=[],
        )
        trainer = transformers.Trainer(model, arguments, train_dataset=rows, **trainer_options)
        trainer.remove_callback(transformers.ProgressCallback)
        trainer.remove_callback(transformers.PrinterCallback)
        return len(rows) / trainer.train().metrics["train_runtime"]
