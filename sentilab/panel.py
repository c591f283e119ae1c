"""A test set with its references and its judges. Every system's rewrites are scored here."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version

from sentilab.composing import compose_config
from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.rewrites import ReferenceFile, Rewrites, read_references, write_outputs
from sentilab.files import digest, read_json_lines, write_json_lines
from sentilab.judges import Judges
from sentilab.runs import Run
from sentilab.scoring.joint import Attempt
from sentilab.scoring.significance import Statistics, paired_test
from sentilab.scoring.transfer import Scorer, headline_scores, transfer_metrics
from sentilab.settings import Config, checked, with_settings
from sentilab.text.polarity import OPPOSITE
from sentilab.text.tokens import Words, is_word, words

log = logging.getLogger(__name__)

_SAME_SHARE = 0.9  # of the lines, from which outputs are taken to be a set of references
_ROW_SCORES = ("joint", "flipped", "kept", "fluent")


@dataclass(frozen=True)
class Verdict:
    metrics: dict[str, float]
    signature: str  # scores compare only where this is the same
    statistics: Statistics


class Panel:
    def __init__(self, config: Config, corpus: Corpus, trained_on: Config | None = None) -> None:
        """The judges learn from `trained_on` where the data has test rows alone."""
        data = config["data"]
        self.rows, self.language = corpus.test, corpus.language
        self.sources = [words(row.text) for row in self.rows]
        self.targets = [OPPOSITE[str(row.label)] for row in self.rows]
        sets = checked(data.get("references", []), list[list[ReferenceFile]], "data.references")
        sets = [] if corpus.test_on_validation else sets
        self.references = [self._words(read_references(files, corpus)) for files in sets]
        if trained_on and not corpus.files["train"]:
            data = trained_on | {"excluded": sorted(row.digest for row in corpus.all_test)}
        if pinned := data.get("judged_on"):
            data = compose_config([f"data={pinned}"])["data"]
        self.judges = with_settings(Judges, config["judges"], "judges")(data, config["trainer"])

    @cached_property
    def scorer(self) -> Scorer:
        return self.judges.load()

    def score(self, rewrites: Rewrites, against: Rewrites | None = None) -> Verdict:
        """With `against`, the metrics include each score's lead over it, under `lead/`."""
        systems = [self._words(some) for some in (rewrites, against) if some is not None]
        references = [
            one for one in self.references if not any(_is_same(one, each) for each in systems)
        ]
        if len(references) < len(self.references):
            log.warning("These outputs are a set of references, so that set is left out.")
        own, *rival = (self._statistics(outputs, references) for outputs in systems)
        metrics = transfer_metrics(own, self.targets)
        for other in rival:
            leads = paired_test(own, other, headline_scores)
            metrics |= {f"lead/{name}": value for name, value in leads.items()}
        facts = {
            "test": digest([self.sources, self.targets, references])[:8],
            "refs": len(references),
            "tok": self.language,
            **self.judges.signature,
            "sacrebleu": version("sacrebleu"),
        }
        signature = "|".join(f"{name}:{value}" for name, value in facts.items())
        return Verdict({f"test/{name}": value for name, value in metrics.items()}, signature, own)

    def score_run(self, run: Run, against: Rewrites | None = None) -> dict[str, float]:
        """Score the run's `predictions.jsonl`, and add each row's own scores to it."""
        by_id = {output["id"]: output for output in read_json_lines(run.predictions)}
        rewrites = {key: output["output"] for key, output in by_id.items()}
        write_outputs(run.outputs, self.rows, rewrites)
        verdict = self.score(rewrites, against)
        scored = (
            by_id[row.id] | {name: verdict.statistics[name][at].item() for name in _ROW_SCORES}
            for at, row in enumerate(self.rows)
        )
        write_json_lines(run.predictions, scored)
        run.note(signature=verdict.signature)
        return verdict.metrics

    def _words(self, rewrites: Rewrites) -> list[Words]:
        return [words(rewrites[row.id]) for row in self.rows]

    def _statistics(self, outputs: list[Words], references: Sequence[list[Words]]) -> Statistics:
        shifted = self.sources[1:] + self.sources[:1]
        own, chance = (sum(_overlaps(outputs, some)) for some in (self.sources, shifted))
        if len(outputs) > 1 and own < 1.5 * chance:
            log.warning(
                "The outputs resemble their sources no more than other sentences. "
                "Check their order, and that 0.txt answers the negative sentences."
            )
        return self.scorer.statistics(
            [
                Attempt(source, output, target, theirs)
                for source, output, target, *theirs in zip(
                    self.sources, outputs, self.targets, *references, strict=True
                )
            ]
        )


def _is_same(first: Sequence[Words], second: Sequence[Words]) -> bool:
    return sum(overlap == 1 for overlap in _overlaps(first, second)) >= _SAME_SHARE * len(first)


def _overlaps(first: Sequence[Words], second: Sequence[Words]) -> list[float]:
    """For each pair of lines, the share of their words that both have."""
    pairs = (
        ({*filter(is_word, a)}, {*filter(is_word, b)}) for a, b in zip(first, second, strict=True)
    )
    return [len(a & b) / max(1, len(a | b)) for a, b in pairs]
