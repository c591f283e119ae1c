"""The scorer of sentiment transfer: statistics for each sentence, and the scores made of them."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu import BLEU

from sentilab.scoring.joint import (
    Attempt,
    Judge,
    chrf,
    flipped,
    is_unchanged,
    kept,
    sees_target,
)
from sentilab.scoring.significance import Statistics, summed, with_intervals
from sentilab.text.tokens import Words

_BLEU = BLEU(tokenize="none", effective_order=True)  # only its counts are used
_BLEUS = ("self_bleu", "ref_bleu", "ref1_bleu")
_MEANS = ("joint", "flipped", "kept", "fluent", "plain_joint", "accuracy", "transformer_accuracy")


@dataclass(frozen=True)
class Scorer:
    ngram: Judge
    transformer: Judge
    loss: Callable[[Sequence[Words]], Sequence[float]]  # a language model's nats a token
    kenlm: Any
    fluency_margin: float
    min_kept: float

    def statistics(self, attempts: Sequence[Attempt]) -> Statistics:
        sources, outputs = [a.source for a in attempts], [a.output for a in attempts]
        losses, limits = np.reshape(self.loss([*outputs, *sources]), (2, -1))  # in fuller batches
        fluent = np.isfinite(losses) & (losses <= limits + self.fluency_margin)
        judges, chrfs = (self.ngram, self.transformer), chrf(attempts)
        by_ngram, by_transformer = (sees_target(judge, attempts) for judge in judges)
        turned, content = flipped(judges, attempts), kept(chrfs, self.min_kept)
        columns: dict[str, Any] = {
            "joint": turned * content * fluent,
            "flipped": turned,
            "kept": content,
            "fluent": fluent,
            "plain_joint": by_ngram * by_transformer * chrfs * fluent,
            "accuracy": by_ngram,
            "transformer_accuracy": by_transformer,
            "ngram_errors": _misjudged(self.ngram, attempts),
            "transformer_errors": _misjudged(self.transformer, attempts),
            "con": [shared_characters(a.source, a.output) for a in attempts],
            "unchanged": list(map(is_unchanged, attempts)),
            "kenlm": list(map(self._kenlm_counts, outputs)),
            "self_bleu": [_bleu_counts(a.output, [a.source]) for a in attempts],
            "rows": [1] * len(attempts),
        }
        if all(a.references for a in attempts):
            columns["ref_bleu"] = [_bleu_counts(a.output, a.references) for a in attempts]
            columns["ref1_bleu"] = [_bleu_counts(a.output, a.references[:1]) for a in attempts]
        return {name: np.asarray(column) for name, column in columns.items()}

    def _kenlm_counts(self, text: Words) -> tuple[float, int, int]:
        """The log10 probability, the tokens with the end marker, and the unknown ones."""
        scores = list(self.kenlm.full_scores(" ".join(text)))
        return sum(score for score, _, _ in scores), len(scores), sum(oov for _, _, oov in scores)


def _misjudged(judge: Judge, attempts: Sequence[Attempt]) -> list[bool]:
    """A judge with three classes is also wrong where it finds a source neutral."""
    verdicts = judge([a.source for a in attempts])
    return [seen in (a.target, "neutral") for a, seen in zip(attempts, verdicts, strict=True)]


def transfer_metrics(statistics: Statistics, targets: Sequence[str]) -> dict[str, float]:
    """For all the rows, and under `to_TARGET/` for each direction."""
    subsets = {"": np.ones(len(targets), dtype=bool)}
    subsets |= {f"to_{target}/": np.equal(targets, target) for target in sorted(set(targets))}
    metrics: dict[str, float] = {}
    for prefix, rows in subsets.items():
        some = {name: column[rows] for name, column in statistics.items()}
        scores = with_intervals(some, headline_scores) | _details(summed(some))
        metrics |= {prefix + name: score for name, score in scores.items()}
    return metrics


def headline_scores(sums: Statistics) -> dict[str, float]:
    scores = {name: float(sums[name] / sums["rows"]) for name in (*_MEANS, "con", "unchanged")}
    scores |= {name: _bleu(sums[name]).score for name in _BLEUS if name in sums}
    log10, tokens, _ = sums["kenlm"].tolist()
    scores["perplexity"] = 10 ** (-log10 / tokens)
    if "ref_bleu" in scores:
        both = 100 * scores["accuracy"] * scores["ref1_bleu"]
        scores["gm2"] = math.sqrt(both)
        scores["gm4"] = (both * scores["self_bleu"] / math.log(scores["perplexity"])) ** 0.25
    return scores


def _details(sums: Statistics) -> dict[str, float]:
    rows = int(sums["rows"])
    _, tokens, unknown = sums["kenlm"].tolist()
    details = {"unknown_words": unknown / max(1, tokens - rows), "rows": rows}
    for judge in ("ngram", "transformer"):
        details[f"{judge}_on_sources"] = 1 - float(sums[f"{judge}_errors"]) / rows
    for name in filter(sums.__contains__, _BLEUS):
        details |= {f"{name}_{n}": p for n, p in enumerate(_bleu(sums[name]).precisions, 1)}
    return details


def shared_characters(first: Words, second: Words) -> float:
    """CON: the characters in both texts, as often as both have them, over the longer length."""
    a, b = Counter("".join(first)), Counter("".join(second))
    return (a & b).total() / max(a.total(), b.total(), 1)


def _bleu_counts(output: Words, references: Sequence[Words]) -> list[int]:
    score = _BLEU.sentence_score(" ".join(output), [" ".join(one) for one in references])
    return [score.sys_len, score.ref_len, *score.counts, *score.totals]


def _bleu(counts: NDArray[Any]) -> Any:
    length, reference_length, *grams = map(round, counts.tolist())
    return BLEU.compute_bleu(grams[:4], grams[4:], length, reference_length, "exp")
