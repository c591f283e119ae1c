"""One model's rows. What several of them need is measured once."""

import shutil
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, cached_property
from json import dumps
from pathlib import Path

from benchmarks import ours, timing
from benchmarks.contests import JUDGES, Contest
from benchmarks.figures import Timing, matmul_rate, table_row
from benchmarks.harness import apart, python
from benchmarks.workloads import Workloads, spread
from sentilab.datamodules.examples import Example
from sentilab.files import write_json_lines
from sentilab.hardware import FULL_PRECISION
from sentilab.runs import Run
from sentilab.settings import Config

_CALLS = 12  # of one sentence
_STEPS_COUNTED = 5


class Bench:
    def __init__(self, model: str, contest: Contest, cache_folder: Path) -> None:
        self.model, self.contest, self.cache_folder = model, contest, cache_folder
        self.settings = [f"model={model}", "trainer=cpu", *contest.settings]
        self.folder = cache_folder / model
        self._sampled, self._peer_start = cache(self._sampled), cache(self._peer_start)

    def row(self, kind: str) -> Config | None:
        """None where the model has nothing to train."""
        if kind == "train" and not self.contest.training_peer:
            return None
        measures = {"train": self._training, "evaluate": self._evaluation}
        measures |= dict.fromkeys(("one", "short", "long"), self._in_python)
        measures |= dict.fromkeys(("start", "file"), self._command)
        rows, own, flop, peers = measures[kind](kind)
        mixed = kind == "train" and self.run.manifest["trained_with"]["precision"] != FULL_PRECISION
        peak, _ = apart(matmul_rate, "cpu", mixed)
        return table_row(f"{self.model}/{kind}", rows, own, flop, peak, peers)

    @cached_property
    def _trained(self) -> tuple[int, Timing]:
        shutil.rmtree(self.cache_folder / "stages", ignore_errors=True)
        (rows, seconds), peak = apart(ours.training, self.settings, self.folder / "run")
        return rows, Timing(rows and rows / seconds, peak)

    @cached_property
    def run(self) -> Run:
        _ = self._trained
        return Run(self.folder / "run")

    @cached_property
    def texts(self) -> Workloads:
        return Workloads(self.run)

    def _rows(self, kind: str) -> tuple[list[Example], list[Example]]:
        """Ours, and the sample that the peers take."""
        many, sample = self.contest.many, self.contest.sample
        if kind == "one":
            return (self.texts.short(min(_CALLS, sample)),) * 2
        draw, count, share = {
            "short": (self.texts.short, many // 4, 1),
            "file": (self.texts.short, many, 1),
            "long": (self.texts.long, max(1, many // 80), 5),
            "evaluate": (self.texts.test, max(4, many // 20), 2),
        }[kind]
        rows = draw(count)
        return rows, spread(rows, sample // share)

    def _arguments(self, kind: str, rows: Sequence[Example]) -> tuple[object, ...]:
        return self.run, self.texts.rows[-1], rows, 1 if kind == "one" else len(rows)

    def _sampled(self, kind: str) -> tuple[float, list[Timing]]:
        """Our FLOP a row, and the peer at its defaults and tuned."""
        arguments, peer = self._arguments(kind, self._rows(kind)[1]), self.contest.predicting_peer
        ways = [] if not peer else [False] if kind == "one" else [False, True]
        peers = [Timing(*apart(timing.prediction_rate, peer, *arguments, way)) for way in ways]
        return apart(timing.prediction_flop, *arguments)[0], peers

    def _training(self, _: str) -> tuple[int, Timing, float, list[Timing]]:
        rows, own = self._trained
        peer = self.contest.training_peer
        peers = [Timing(*apart(timing.training_rate, peer, self.run, way)) for way in (False, True)]
        config = self.run.config
        if not config["trainer"]["max_epochs"]:  # what was timed is its last stage
            *_, last = config["model"]["stages"]
            for folder in self.cache_folder.glob(f"stages/*-{last}-*/"):
                shutil.rmtree(folder)
        settings = [*self.settings, f"++trainer.limit_train_batches={_STEPS_COUNTED}"]
        (counted, flop), _ = apart(ours.training, settings, self.folder / "counted", True)
        return rows, own, flop / counted, [peer for peer in peers if peer.rate]

    def _in_python(self, kind: str) -> tuple[int, Timing, float, list[Timing]]:
        rows, _ = self._rows(kind)
        own = apart(timing.prediction_rate, timing.OURS, *self._arguments(kind, rows))
        return len(rows), Timing(*own), *self._sampled(kind)

    def _command(self, kind: str) -> tuple[int, Timing, float, list[Timing]]:
        rows = self.texts.short(1) if kind == "start" else self._rows(kind)[0]
        file, output = self.folder / "in.jsonl", self.folder / "out.csv"
        write_json_lines(file, ({"text": row.text, "aspect": row.aspect} for row in rows))
        target = ["--target=positive"] if self.run.rewrites else []
        done = python("-m", "sentilab", "predict", self.run.folder, file, "-o", output, *target)
        flop, peers = self._sampled("one" if kind == "start" else kind)
        own = Timing(len(rows) / done.seconds, done.peak_gb)
        return len(rows), own, flop, self._as_commands(peers, len(rows))

    def _evaluation(self, kind: str) -> tuple[int, Timing, float, list[Timing]]:
        rows, sample = self._rows(kind)
        settings = [f"run={self.run.folder}", f"run_dir={self.folder / kind}", "trainer=cpu"]
        settings += [f"data.max_eval={len(rows)}", "trainer.enable_progress_bar=false"]
        if self.run.rewrites:
            apart(ours.cache_judges, self.run)
        done = python("-m", "sentilab", "evaluate", *settings)
        flop, peers = self._sampled(kind)
        own = Timing(len(rows) / done.seconds, done.peak_gb)
        if not self.run.rewrites:
            return len(rows), own, flop, self._as_commands(peers, len(rows))
        rate, _ = apart(timing.prediction_rate, JUDGES, *self._arguments(kind, sample))
        # Each output and its source are judged.
        peers = [Timing(1 / (1 / peer.rate + 2 / rate), peer.peak_gb) for peer in peers]
        return len(rows), own, 0, self._as_commands(peers, len(rows), JUDGES)

    def _as_commands(self, peers: list[Timing], rows: int, *judges: str) -> list[Timing]:
        """A process that answers one text, and then the other rows at the peer's rate."""
        if not peers:
            return []
        start = self._peer_start(self.contest.predicting_peer, *judges)
        return [Timing(rows / (start + (rows - 1) / peer.rate), peer.peak_gb) for peer in peers]

    def _peer_start(self, *names: str) -> float:
        row = dumps(asdict(self.texts.short(1)[0]))
        return python("-m", "benchmarks.peers", self.run.folder, row, *names).seconds
