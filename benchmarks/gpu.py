"""Training and prediction on a GPU, beside transformers and PEFT. It downloads nothing.

The backbone is a random BERT of bert-base-chinese's size. The texts are random characters, with
about the lengths of ChnSentiCorp's. Each contestant first warms up on a few rows.
"""

import csv
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
import transformers
from torch.nn.attention import sdpa_kernel

from benchmarks import predictors
from benchmarks.harness import QUIET, training_seconds
from benchmarks.prompt_tuning import trainer_seconds
from sentilab.networks.attention import KERNELS
from sentilab.settings import Config

_ROWS, _WARM_UP_ROWS = 2560, 256
_WORDS = 21128
_FIRST_CHARACTER, _CHARACTERS = 0x4E00, 0x5200
_LOG_LENGTH = 4.3, 0.75  # its mean and spread
_BATCH_SIZES = (20, 128)
_PEER_BATCH = 64


def _random_bert(folder: Path) -> None:
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *":;,"]
    tokens += [chr(_FIRST_CHARACTER + at) for at in range(_CHARACTERS)]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    config = transformers.BertConfig(vocab_size=_WORDS)
    transformers.BertForMaskedLM(config).save_pretrained(folder)


def _random_reviews(path: Path) -> list[str]:
    chance = random.Random(0)
    lengths = (3 + round(chance.lognormvariate(*_LOG_LENGTH)) for _ in range(2 * _ROWS))
    texts = [
        "".join(chr(_FIRST_CHARACTER + chance.randrange(_CHARACTERS)) for _ in range(length))
        for length in lengths
    ]
    rows = [(text, chance.choice(["negative", "positive"])) for text in texts]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    return texts


def _rate(seconds_for: Callable[[int], float]) -> tuple[float, float]:
    """Rows a second, and the most GPU memory that it took, in GB."""
    seconds_for(_WARM_UP_ROWS)
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    return _ROWS / seconds_for(_ROWS), (torch.cuda.max_memory_allocated() - before) / 1e9


def _training(run: Callable[..., float], settings: list[str], *options: str) -> tuple[float, float]:
    return _rate(lambda rows: run([*settings, f"data.max_train={rows}"], *options))


def _ours(settings: list[str]) -> float:
    return training_seconds(*settings)


def _prediction(predict: predictors.Predict, texts: list[str], size: int) -> tuple[float, float]:
    """The texts are sorted by length, which saves a batching peer its padding."""

    def seconds_for(rows: int) -> float:
        start = time.perf_counter()
        predict(sorted(texts[-rows:] if rows == _WARM_UP_ROWS else texts[:rows], key=len), size)
        return time.perf_counter() - start

    return _rate(seconds_for)


def _row(name: str, ours: tuple[float, float], *peers: tuple[float, float]) -> Config:
    default, tuned = (f"{rate:,.0f} ({ours[0] / rate:.1f}x)" for rate, _ in peers)
    return {
        "rows a second": name,
        "ours": f"{ours[0]:,.0f}",
        "peer": default,
        "peer, tuned": tuned,
        "our peak GB": round(ours[1], 1),
    }


def measure() -> list[Config]:
    if not torch.cuda.is_available():
        return []
    table = []
    with tempfile.TemporaryDirectory() as scratch:
        backbone, reviews = Path(scratch, "bert"), Path(scratch, "reviews.csv")
        _random_bert(backbone)
        texts = _random_reviews(reviews)
        common = [
            *("data=file", f"data.path={reviews}", "data.max_eval=2", "trainer=gpu", *QUIET),
            *(f"model.backbone.name={backbone}", "model.generalist.source=null"),
        ]
        for peer_of, models in (("msapt", ("msapt", "fast_msapt")), ("finetune", ("finetune",))):
            prompts = [predictors.ONE_HARD_PROMPT] if peer_of == "msapt" else []
            for size in _BATCH_SIZES:
                settings = [*common, *prompts, "trainer.max_epochs=1", f"data.batch_size={size}"]
                peer = partial(_training, trainer_seconds, [f"model={peer_of}", *settings])
                peers = [peer()]
                with sdpa_kernel(KERNELS):
                    peers.append(peer("grouped", "bf16"))
                for model in models:
                    ours = _training(_ours, [f"model={model}", *settings])
                    table.append(_row(f"training `{model}`, batches of {size}", ours, *peers))

            predict = (predictors.peft if prompts else predictors.pipeline)(str(backbone))
            peers = [_prediction(predict, texts, size) for size in (1, _PEER_BATCH)]
            for model in models:
                run = str(Path(scratch, model))
                untrained = [f"model={model}", *common, *prompts, "trainer.max_epochs=0"]
                training_seconds(*untrained, folder=run)
                ours = _prediction(predictors.ours(run), texts, 0)
                table.append(_row(f"predicting with `{model}`", ours, *peers))
    return table
