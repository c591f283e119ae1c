"""Training speed and peak memory, beside PEFT prompt tuning under the transformers Trainer.

Every contestant trains one epoch in a process of its own, with the same backbone, rows, hard
prompt, soft-prompt length, length limit and batch size. Loading and evaluation are not timed.
"""

import argparse
import json
import multiprocessing
import resource
import tempfile
import time
from typing import Any

from pytorch_lightning import Callback

from scripts.results import RESULTS, machine, speed_table
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.files import write_json
from sentilab.hardware import FULL_PRECISION, on_this_machine
from sentilab.resolving import resolve
from sentilab.settings import Config
from sentilab.training import train


class Stopwatch(Callback):
    started = seconds = 0.0

    def on_train_start(self, *args: Any) -> None:
        Stopwatch.started = time.perf_counter()

    def on_validation_start(self, *args: Any) -> None:
        Stopwatch.seconds = time.perf_counter() - Stopwatch.started


def ours(common: list[str], *overrides: str) -> float:
    stopwatch = "+callbacks.stopwatch._target_=benchmarks.prompt_tuning.Stopwatch"
    with tempfile.TemporaryDirectory() as folder:
        train(compose_config([*common, *overrides, stopwatch]), folder)
    return Stopwatch.seconds


def peft(common: list[str], *options: str) -> float:
    """With a classifier head, which is cheaper for PEFT than the masked model's own."""
    import transformers
    from peft import PromptTuningConfig, get_peft_model

    transformers.logging.set_verbosity_error()
    config = resolve(compose_config(common))
    settings, name = config["model"], config["model"]["backbone"]["name"]
    corpus = build_corpus(config["data"])
    words = ",".join(settings["label_words"][label] for label in corpus.labels)
    hard_prompt = settings["hard_prompts"][0].format(domain=corpus.domain, labels=words)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    rows = [
        tokenizer(hard_prompt + row.text, truncation=True, max_length=settings["max_length"]).data
        | {"labels": corpus.labels.index(row.label)}
        for row in corpus.train
    ]
    model = get_peft_model(
        transformers.AutoModelForSequenceClassification.from_pretrained(name),
        PromptTuningConfig(task_type="SEQ_CLS", num_virtual_tokens=settings["prompt_length"]),
    )
    trainer = on_this_machine(config["trainer"])
    with tempfile.TemporaryDirectory() as folder:
        arguments = transformers.TrainingArguments(
            folder,
            num_train_epochs=1,
            per_device_train_batch_size=config["data"]["batch_size"],
            learning_rate=settings["lr"],
            train_sampling_strategy="group_by_length" if "grouped" in options else "random",
            bf16="bf16" in options and trainer["precision"] != FULL_PRECISION,
            use_cpu=trainer["accelerator"] == "cpu",
            save_strategy="no",
            report_to=[],
            disable_tqdm=True,
        )
        peer = transformers.Trainer(
            model, arguments, train_dataset=rows, processing_class=tokenizer
        )
        return peer.train().metrics["train_runtime"]


CONTESTANTS = {
    "PEFT": (peft,),
    "PEFT, grouped by length": (peft, "grouped"),
    "PEFT, grouped, bfloat16": (peft, "grouped", "bf16"),
    "msapt": (ours, "model=msapt"),
    "fast_msapt": (ours, "model=fast_msapt"),
    "msapt, float32": (ours, "model=msapt", f"trainer.precision={FULL_PRECISION}"),
    "fast_msapt, float32": (ours, "model=fast_msapt", f"trainer.precision={FULL_PRECISION}"),
}


def measure(contestant: str, corpus: str, rows: int) -> Config:
    common = [
        *(f"data={corpus}", f"data.max_train={rows}", "data.sample_seed=1", "data.max_eval=2"),
        *("model/backbone=bert_zh", "model.generalist.source=null", "trainer.max_epochs=1"),
        *("model.hard_prompts=['领域:{domain};标签:{labels};文本:']", "logger=none"),
        "trainer.enable_progress_bar=false",
    ]
    function, *options = CONTESTANTS[contestant]
    seconds = function(common, *options)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024  # kibibytes, on Linux
    return {"rows_per_second": round(rows / seconds, 2), "peak_gb": round(peak / 1e9, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="*", default=["chnsenticorp", "waimai"])
    parser.add_argument("--rows", type=int, default=160)
    parser.add_argument("--save", action="store_true", help=f"write {RESULTS}/speed.json")
    options = parser.parse_args()
    speed: Config = {"hardware": machine(), "rows": options.rows, "corpora": {}}
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for corpus in options.corpora:
            results = speed["corpora"][corpus] = {}
            for contestant in CONTESTANTS:
                results[contestant] = pool.apply(measure, (contestant, corpus, options.rows))
                print(corpus, contestant, json.dumps(results[contestant]), flush=True)
    print(speed_table(speed))
    if options.save:
        write_json(RESULTS / "speed.json", speed)


if __name__ == "__main__":
    from benchmarks import prompt_tuning  # so that the stopwatch is the class that runs name

    prompt_tuning.main()
