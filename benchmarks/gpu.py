"""Training and prediction on a GPU, beside transformers and PEFT. It downloads nothing.

The backbone is a random BERT of bert-base-chinese's size. The texts are random characters, with
about the lengths of ChnSentiCorp's. Each contestant first warms up on a few rows.
"""

import csv
import gc
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import torch
import transformers

from benchmarks import ours, timing
from benchmarks.contests import GROUPS
from benchmarks.figures import Timing, matmul_rate, table_row
from benchmarks.workloads import spread
from sentilab.datamodules.examples import Example
from sentilab.runs import Run
from sentilab.settings import Config

_ROWS, _WARM_UP_ROWS = 2560, 256
_WORDS = 21128
_FIRST_CHARACTER, _CHARACTERS = 0x4E00, 0x5200
_LOG_LENGTH = 4.3, 0.75  # its mean and spread
_BATCH_SIZES = (20, 128)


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


def measure(scratch: Path) -> Iterator[Config]:
    if not torch.cuda.is_available():
        print("The GPU's rows are skipped: there is none.")
        return
    backbone, reviews = scratch / "bert", scratch / "reviews.csv"
    _random_bert(backbone)
    texts = [Example("", text) for text in _random_reviews(reviews)[:_ROWS]]
    common = ["data=file", f"data.path={reviews}", f"model.backbone.name={backbone}", "trainer=gpu"]
    common += ["model.generalist.source=null", "trainer.max_epochs=1"]
    for model in ("finetune", "fast_msapt", "msapt"):
        contest = GROUPS["classifiers"][model]
        for size in _BATCH_SIZES:
            settings = [f"model={model}", *common, f"data.batch_size={size}"]
            few, run = (Run(scratch / f"{model}-{size}-{n}") for n in (_WARM_UP_ROWS, _ROWS))
            brief = [*settings, f"data.max_train={_WARM_UP_ROWS}"]
            ours.training(brief, few.folder)
            rows, flop = ours.training(brief, scratch / f"{model}-{size}-counted", counts=True)
            own = _timed(_our_training_rate, [*settings, f"data.max_train={_ROWS}"], run)
            peers = []
            for tuned in (False, True):
                timing.training_rate(contest.training_peer, few, tuned)
                peers.append(_timed(timing.training_rate, contest.training_peer, run, tuned))
            name, peak = f"{model}/train, batches of {size}", matmul_rate("cuda", bfloat16=True)
            yield table_row(name, _ROWS, own, flop / rows, peak, peers)
        own, *peers = (
            _timed(timing.prediction_rate, name, run, texts[0], some, _ROWS, tuned)
            for name, some, tuned in (
                (timing.OURS, texts, False),
                (contest.predicting_peer, spread(texts, _WARM_UP_ROWS), False),
                (contest.predicting_peer, texts, True),
            )
        )
        flop = timing.prediction_flop(run, texts[0], texts, _ROWS)
        yield table_row(f"{model}/predict", _ROWS, own, flop, matmul_rate("cuda", False), peers)


def _our_training_rate(settings: list[str], run: Run) -> float:
    rows, seconds = ours.training(settings, run.folder)
    return rows / seconds


def _timed(rate_of: Callable[..., float], *arguments: object) -> Timing:
    """With the most GPU memory that it took."""
    gc.collect()
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    return Timing(rate_of(*arguments), (torch.cuda.max_memory_allocated() - before) / 1e9)
