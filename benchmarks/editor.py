"""The editor beside `prompt_transfer`, on Yelp's test set, with the `joint` of what was timed.

The editor's preset is trained once, into the cache. `prompt_transfer` gets no faster with more
sentences, so it takes few. A long review is eight sentences.
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

from more_itertools import chunked

import sentilab
from benchmarks.harness import QUIET, apart, python
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.sampling import subsample
from sentilab.locations import cache_folder
from sentilab.panel import Panel
from sentilab.runs import Run
from sentilab.settings import Config
from sentilab.text.polarity import OPPOSITE

_FEW = 40
_IN_A_REVIEW = 8


def timed(folder: Path, rows, at_once: int) -> tuple[float, list[str]]:
    """The seconds, and the outputs."""
    model, outputs = sentilab.load(folder), []
    start = time.perf_counter()
    for some in chunked(rows, at_once):
        results = model.rewrite([r.text for r in some], [OPPOSITE[r.label] for r in some])
        outputs += [result.output for result in results]
    return time.perf_counter() - start, outputs


def _trained(folder: Path, *settings: str) -> Run:
    run = Run(folder)
    if not run.finished:
        new = (*settings, *QUIET, f"run_dir={folder}")
        python("-m", "sentilab", "train", *([f"resume={folder}"] if run.exists else new))
    return run


def measure() -> list[Config]:
    editor = _trained(cache_folder() / "benchmarks/editor", "experiment=editor_yelp_cpu")
    corpus = build_corpus(editor.config["data"])
    rows, few = corpus.test, subsample(corpus.test, _FEW)
    negative = [row for row in rows if row.label == "negative"]
    reviews = [
        replace(some[0], text=" ".join(row.text for row in some))
        for some in chunked(negative, _IN_A_REVIEW)
    ]
    with tempfile.TemporaryDirectory() as scratch:
        preset = ("experiment=prompt_transfer_yelp_cpu", "data.max_eval=2")
        peer = _trained(Path(scratch, "run"), *preset)
        cases = {
            "`prompt_transfer`": (peer, few, len(few), len(few)),
            "`editor`": (editor, rows, len(rows), len(rows)),
            "`editor`, a sentence a call": (editor, few, 1, len(few)),
            "`editor`, long reviews": (editor, reviews, len(reviews), len(negative)),
        }
        results, outputs = {}, {}
        for name, (run, some, at_once, sentences) in cases.items():
            (seconds, outputs[name]), peak = apart(timed, run.folder, some, at_once)
            results[name] = sentences / seconds, peak
        lines = Path(scratch, "lines.txt")
        lines.write_text("\n".join(row.text for row in negative))
        command = python("-m", "sentilab", "predict", editor.folder, lines, "--target=positive")
    name = f"`sentilab predict`, {len(negative)} lines, with start-up"
    results[name] = len(negative) / command.seconds, command.peak_gb
    rewrites = dict(zip((row.id for row in rows), outputs["`editor`"], strict=True))
    joint = Panel(editor.config, corpus).score(rewrites).metrics["test/joint"]
    return [
        {
            "": name,
            "sentences a second": round(rate, 1),
            "times `prompt_transfer`": f"{rate / results['`prompt_transfer`'][0]:.0f}x",
            "peak GB": round(peak, 1),
            "joint": f"{joint:.3f}" if name == "`editor`" else "",
        }
        for name, (rate, peak) in results.items()
    ]
