"""The scorer's neural judges beside transformers' own ways, and its whole command.

The outputs are `retrieve`'s on Yelp, so that each text is new to the judges.
"""

import json
import tempfile
import time
from pathlib import Path

import torch
import transformers

from benchmarks.harness import QUIET, apart, python
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.networks.pretrained import fetch
from sentilab.runs import Run
from sentilab.scoring.kneser_ney import write_arpa
from sentilab.scoring.neural_judges import SentimentModel, language_model
from sentilab.settings import Config
from sentilab.text.spelling import spelled
from sentilab.text.tokens import Words, words

_BATCH = 32


def ours(texts: list[Words], judge: Path, model: Path) -> float:
    readers = SentimentModel(judge, ["negative", "positive"]), language_model(model)
    start = time.perf_counter()
    for read in readers:
        read(texts)
    return time.perf_counter() - start


def plain(texts: list[Words], judge: Path, model: Path) -> float:
    """A pipeline, and a loss over padded batches as in Hugging Face's perplexity metric."""
    transformers.logging.disable_progress_bar()
    classify = transformers.pipeline("text-classification", str(judge), batch_size=_BATCH)
    causal = transformers.AutoModelForCausalLM.from_pretrained(model).to(classify.device)
    tokenizer = transformers.AutoTokenizer.from_pretrained(model, pad_token="<|endoftext|>")
    start, typed = time.perf_counter(), list(map(spelled, texts))
    classify(typed)
    for at in range(0, len(typed), _BATCH):
        some = [tokenizer.bos_token + text for text in typed[at : at + _BATCH]]
        batch = tokenizer(some, padding=True, return_tensors="pt").to(classify.device)
        with torch.no_grad():
            logits = causal(**batch).logits[:, :-1].flatten(0, 1)
        ids = batch.input_ids[:, 1:].flatten()
        torch.nn.functional.cross_entropy(logits, ids, reduction="none").tolist()
    return time.perf_counter() - start


def five_grams(folder: str) -> float:
    rows = build_corpus(compose_config(["data=yelp_pool"])["data"]).train
    start = time.perf_counter()
    write_arpa((words(row.text) for row in rows), 5, Path(folder, "model.arpa"))
    return time.perf_counter() - start


def measure() -> list[Config]:
    with tempfile.TemporaryDirectory() as folder:
        run, command = Run(Path(folder, "run")), ("-m", "sentilab")
        python(
            *command, "train", "model=retrieve", "data=yelp_pool", *QUIET, f"run_dir={run.folder}"
        )
        scoring = ("data=yelp", f"outputs={run.outputs}", f"run_dir={folder}/scores")
        whole = python(*command, "evaluate", *scoring)
        rows = map(json.loads, run.predictions.read_bytes().splitlines())
        texts = list(dict.fromkeys(words(row["output"]) for row in rows))
        judges = [fetch(run.config["judges"][key]) for key in ("transformer", "language_model")]
        results = {
            f"both neural judges on {len(texts)} texts": apart(ours, texts, *judges),
            f"the same by transformers, in batches of {_BATCH}": apart(plain, texts, *judges),
            "`evaluate.py` on 1,000 outputs, judges cached": (whole.seconds, whole.peak_gb),
            "the 5-gram model of `yelp_pool`": apart(five_grams, folder),
        }
    return [
        {"": name, "seconds": round(seconds, 1), "peak GB": round(peak, 1)}
        for name, (seconds, peak) in results.items()
    ]
