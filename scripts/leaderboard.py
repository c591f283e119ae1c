"""Score published systems' rewrites.

python -m scripts.leaderboard              # fetch four systems' Yelp outputs, and score them
python -m scripts.leaderboard NAME FOLDER  # record FOLDER/<system>/ on yelp or amazon, with games
"""

import sys
from pathlib import Path

import yaml

from scripts.games import games
from scripts.results import LEADERBOARDS, markdown
from scripts.transfer_tables import SYSTEMS, score_row
from sentilab.assembly import new_method
from sentilab.commands.exits import short_errors
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus, build_corpus
from sentilab.datamodules.downloads import Download, locate
from sentilab.datamodules.rewrites import Rewrites, read_lines, read_outputs
from sentilab.files import write_json
from sentilab.messages import show_messages
from sentilab.panel import Panel
from sentilab.resolving import resolve
from sentilab.settings import Config
from sentilab.training import train_judges


def downloaded(download: Download, corpus: Corpus) -> Rewrites:
    paths = [locate(f"{download.folder}/{name}", [download]) for name in download.checksums]
    return _in_order(corpus, [line for path in paths for line in read_lines(path)])


def reproduce() -> None:
    _, corpus, panel = _judged("yelp")
    downloads = yaml.safe_load(SYSTEMS.read_bytes())["downloads"]
    systems = {name: downloaded(Download(**each), corpus) for name, each in downloads.items()}
    scores = {name: _scores(panel, rewrites) for name, rewrites in systems.items()}
    print(markdown([{"system": name} | score_row(each) for name, each in scores.items()]))


def record(name: str, folder: Path) -> None:
    config, corpus, panel = _judged(name)
    retrieve = new_method(config, corpus.task, None, None)
    retrieve.choose(corpus)
    retrieved = [answer.output for answer in retrieve.answers(retrieve.collate(corpus.test))]
    tricks = games([row.text for row in corpus.test], panel.targets, retrieved)
    results = {
        "games": {game: _scores(panel, _in_order(corpus, lines)) for game, lines in tricks.items()},
        "systems": {
            system.name: _scores(panel, read_outputs(system, corpus))
            for system in sorted(folder.iterdir())
        },
    }
    write_json(LEADERBOARDS / f"{name}.json", results)


def _judged(name: str) -> tuple[Config, Corpus, Panel]:
    config = resolve(compose_config(["model=retrieve", f"data={name}_pool"]))
    corpus = build_corpus(config["data"])
    panel = Panel(config, corpus)
    train_judges(panel)
    return config, corpus, panel


def _in_order(corpus: Corpus, lines: list[str]) -> Rewrites:
    return {row.id: line for row, line in zip(corpus.test, lines, strict=True)}


def _scores(panel: Panel, rewrites: Rewrites) -> Config:
    """Over both directions, with an interval for `joint`."""
    verdict = panel.score(rewrites)
    scores = {key.removeprefix("test/"): round(value, 4) for key, value in verdict.metrics.items()}
    return {"signature": verdict.signature} | {
        name: score
        for name, score in scores.items()
        if name.startswith("joint")
        or not ("/" in name or name.endswith(("_low", "_high", "_1", "_2", "_3", "_4")))
    }


if __name__ == "__main__":
    show_messages()
    with short_errors():
        record(sys.argv[1], Path(sys.argv[2])) if len(sys.argv) > 1 else reproduce()
