"""`sentilab predict` on more and more rows, with a tiny model so that the file's cost shows."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.harness import QUIET, apart, python, training_seconds
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.settings import Config
from sentilab.tables.writing import table_writer
from tests import tiny


def _tiny_run(folder: Path) -> None:
    tiny.bert(folder / "bert")
    settings = ["model=finetune", "data=sample_zh", f"model.backbone.name={folder / 'bert'}"]
    training_seconds(*settings, "trainer.max_epochs=0", *QUIET, folder=str(folder / "run"))


def measure() -> list[Config]:
    texts = [row.text for row in build_corpus(compose_config(["data=sample_zh"])["data"]).train]
    table = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        apart(_tiny_run, folder)
        file, out = folder / "in.csv", folder / "out.csv"
        for rows in (1, 10_000, 100_000):
            with table_writer(file, ["id", "text"], "text") as write:
                for number, text in enumerate(islice(cycle(texts), rows)):
                    write({"id": number, "text": f"{text}{number}"})
            seconds, peak, _ = python("-m", "sentilab", "predict", folder / "run", file, "-o", out)
            table.append(
                {
                    "rows": f"{rows:,}",
                    "seconds": round(seconds, 1),
                    "peak GB": peak,
                }
            )
    return table
