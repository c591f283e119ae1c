"""Prediction on ChnSentiCorp's test reviews, beside transformers' pipeline and beside PEFT.

All have bert-base-chinese and a limit of 256 tokens. A peer gets the batch size at which it is the
fastest on a sample. The weights are untrained, which changes no timing.
"""

import json
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.harness import QUIET, apart, python, training_seconds
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.settings import Config

_BACKBONE = "google-bert/bert-base-chinese"
_SENTENCE = "房间很干净，服务也好，就是早餐的种类少了一点。"
_SIZES = (1, 4, 16, 32)
_SAMPLE_ROWS = 32
_CALLS = 15
# Each peer, the models that it is the peer of, and one in how many of the reviews they read.
_CONTESTS = (("pipeline", ("finetune", "fast_msapt"), 1), ("PEFT", ("msapt",), 5))


def _file(path: Path, texts: list[str]) -> Path:
    path.write_text("\n".join(texts), encoding="utf-8")
    return path


def _calls(kind: str, model: object, file: Path, *sizes: int) -> tuple[list[float], float]:
    """The seconds of each call, and of the process until its first call had returned."""
    process = python("-m", "benchmarks.predictors", kind, model, file, *sizes)
    seconds = json.loads(process.output.splitlines()[-1])
    return seconds, process.seconds - sum(seconds[1:])


def _times(kind: str, model: object, reviews: Path, sentence: Path, size: int) -> list[float]:
    """All the reviews in Python and as a command, then one sentence likewise."""
    [many], many_command = _calls(kind, model, reviews, size)
    one, one_command = _calls(kind, model, sentence, *[1] * _CALLS)
    if kind == "ours":
        many_command, one_command = (
            python("-m", "sentilab", "predict", model, file).seconds for file in (reviews, sentence)
        )
    return [many, many_command, median(one), one_command]


def _untrained(model: str, folder: str) -> None:
    settings = [f"model={model}", "data=chnsenticorp", "model/backbone=bert_zh", "data.max_eval=2"]
    training_seconds(
        *settings, "model.generalist.source=null", "trainer.max_epochs=0", *QUIET, folder=folder
    )


def measure() -> list[Config]:
    texts = [row.text for row in build_corpus(compose_config(["data=chnsenticorp"])["data"]).test]
    table = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        sentence = _file(folder / "one.txt", [_SENTENCE])
        sample = _file(folder / "sample.txt", texts[:_SAMPLE_ROWS])
        for peer, models, stride in _CONTESTS:
            reviews, rows = _file(folder / "all.txt", texts[::stride]), len(texts[::stride])
            [_, *seconds], _ = _calls(peer, _BACKBONE, sample, 1, *_SIZES)  # the first warms up
            size = _SIZES[seconds.index(min(seconds))]
            theirs = _times(peer, _BACKBONE, reviews, sentence, size)
            table.append(_row(f"{peer}, batches of {size}", rows, theirs, theirs))
            for model in models:
                apart(_untrained, model, str(folder / model))
                table.append(
                    _row(model, rows, _times("ours", folder / model, reviews, sentence, 0), theirs)
                )
    return table


def _row(name: str, rows: int, times: list[float], peer_times: list[float]) -> Config:
    many, many_command, one, one_command = times
    figures = {
        "Python, rows/s": f"{rows / many:.1f}",
        "command, rows/s": f"{rows / many_command:.1f}",
        "one sentence, ms": f"{one * 1000:.0f}",
        "start-up and one sentence, s": f"{one_command:.1f}",
    }
    pairs = zip(figures.items(), times, peer_times, strict=True)
    compared = {key: f"{figure} ({theirs / own:.1f}x)" for (key, figure), own, theirs in pairs}
    return {"": name, "reviews": f"{rows:,}", **compared}
