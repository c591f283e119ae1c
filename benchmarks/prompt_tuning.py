"""Training speed and peak memory, beside PEFT prompt tuning under the transformers Trainer.

Every contestant trains one epoch in a process of its own, with the same backbone, rows, hard
prompt, soft-prompt length, length limit and batch size. Loading and evaluation are not timed.
"""

import tempfile

from benchmarks.harness import QUIET, apart, training_seconds
from benchmarks.predictors import ONE_HARD_PROMPT
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.hardware import FULL_PRECISION, on_this_machine
from sentilab.resolving import resolve
from sentilab.settings import Config

ROWS = 160


def ours(common: list[str], *overrides: str) -> float:
    return training_seconds(*common, *overrides)


def trainer_seconds(common: list[str], *options: str) -> float:
    """PEFT, if the model has a prompt. A classifier head is cheaper than the masked model's own."""
    import transformers
    from peft import PromptTuningConfig, get_peft_model

    transformers.logging.set_verbosity_error()
    config = resolve(compose_config(common))
    settings, name = config["model"], config["model"]["backbone"]["name"]
    corpus = build_corpus(config["data"])
    model, hard_prompt = transformers.AutoModelForSequenceClassification.from_pretrained(name), ""
    if length := settings.get("prompt_length"):
        words = ",".join(settings["label_words"][label] for label in corpus.labels)
        hard_prompt = settings["hard_prompts"][0].format(domain=corpus.domain, labels=words)
        prompt = PromptTuningConfig(task_type="SEQ_CLS", num_virtual_tokens=length)
        model = get_peft_model(model, prompt)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    rows = [
        tokenizer(hard_prompt + row.text, truncation=True, max_length=settings["max_length"]).data
        | {"labels": corpus.labels.index(row.label)}
        for row in corpus.train
    ]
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
    "PEFT": (trainer_seconds,),
    "PEFT, grouped by length": (trainer_seconds, "grouped"),
    "PEFT, grouped, bfloat16": (trainer_seconds, "grouped", "bf16"),
    "msapt": (ours, "model=msapt"),
    "fast_msapt": (ours, "model=fast_msapt"),
    "msapt, float32": (ours, "model=msapt", f"trainer.precision={FULL_PRECISION}"),
    "fast_msapt, float32": (ours, "model=fast_msapt", f"trainer.precision={FULL_PRECISION}"),
}


def measure() -> list[Config]:
    table = []
    for corpus in ("chnsenticorp", "waimai"):
        common = [
            *(f"data={corpus}", f"data.max_train={ROWS}", "data.sample_seed=1", "data.max_eval=2"),
            *("model/backbone=bert_zh", "model.generalist.source=null", "trainer.max_epochs=1"),
            *(ONE_HARD_PROMPT, *QUIET),
        ]
        results = {name: apart(run, common, *more) for name, (run, *more) in CONTESTANTS.items()}
        peers = {name: seconds for name, (seconds, _) in results.items() if name.startswith("PEFT")}
        for name, (seconds, peak) in results.items():
            ratios = {f"to {peer}": f"{theirs / seconds:.1f}x" for peer, theirs in peers.items()}
            rate = round(ROWS / seconds, 1)
            table.append(
                {"corpus": corpus, "": name, "rows/s": rate, **ratios, "peak GB": round(peak, 1)}
            )
    return table
