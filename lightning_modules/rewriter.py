"""What every rewriter shares. A subclass flips tokenised sentences; this does the rest."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import PositiveInt

from sentilab.datamodules.examples import Example, Task
from sentilab.datamodules.sampling import subsample
from sentilab.editing.versions import Edited
from sentilab.errors import UserError
from sentilab.lightning_modules.sentence_method import SentenceMethod
from sentilab.lightning_modules.sentences import Sentences
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import respelled
from sentilab.text.tokens import Words, words
lazy from sentilab.scoring import joint  # prediction needs no scoring
lazy from sentilab.scoring.ngram_judges import NgramClassifier

_GUIDE_ROWS = 50_000


class Explained(NamedTuple):
    words: Words
    account: dict[str, Any]  # of how they came about, in JSON values


class Rewritten(NamedTuple):
    example: Example
    output: str
    explanation: Sequence[dict[str, Any]] = ()  # for each sentence, if the method gives one
    edited: Edited | None = None  # if the method rates its edits

    @property
    def target(self) -> str:
        return OPPOSITE[str(self.example.label)]

    def as_row(self) -> dict[str, Any]:
        row = self.example
        own: dict[str, Any] = {
            "id": row.id,
            "text": row.text,
            "target": self.target,
            "output": self.output,
        }
        if self.edited:
            edits, confidence, confident, _ = self.edited
            own |= {
                "confidence": confidence,
                "confident": confident,
                "edits": [*map(asdict, edits)],
            }
        return own | ({"explanation": self.explanation} if self.explanation else {})


class Rewriter(SentenceMethod):
    aspects = False
    explains = False  # whether `transfer` returns `Explained`
    rates_edits = False  # whether its answers have `edited`

    def __init__(self, task: Task, *, max_tokens: PositiveInt, **settings: Any) -> None:
        super().__init__(task, **settings)
        self.max_tokens = max_tokens

    def transfer(
        self, sentences: Sequence[Words], targets: Sequence[str]
    ) -> Sequence[Words | Explained]:
        """Each sentence with its target's sentiment. `_num_` stands for the source's number."""
        raise NotImplementedError  # only a method with `answers` of its own does without

    def with_alternatives(self, batch: Sentences, count: int) -> list[Rewritten]:
        raise UserError(
            "This run's model gives one rewrite a text. model=editor gives alternatives."
        )

    def answers(self, batch: Sentences) -> list[Rewritten]:
        targets = [OPPOSITE[sentence.label] for sentence in batch.sentences]
        outputs = self.transfer(batch.texts, targets) if targets else []
        pieces: list[list[str]] = [[] for _ in batch.examples]
        accounts: list[list[dict[str, Any]]] = [[] for _ in batch.examples]
        done = [0] * len(batch)
        for (row, span, source, _), output in zip(batch.sentences, outputs, strict=True):
            text = batch.examples[row].text
            if isinstance(output, Explained):
                accounts[row].append({"sentence": text[span]} | output.account)
                output = output.words
            if output != source:
                pieces[row] += [text[done[row] : span.start], respelled(text[span], output)]
                done[row] = span.stop
        return [
            Rewritten(example, "".join(start) + example.text[rest:], own)
            for example, start, rest, own in zip(
                batch.examples, pieces, done, accounts, strict=True
            )
        ]

    def summarise(self, answers: list[Rewritten], split: str) -> dict[str, float]:
        """A cheap form of `joint` to select on. It uses no judge, and no reference."""
        if split == "test":
            return {}  # the scorer's judges are never a method's to use
        attempts = [
            joint.Attempt(words(a.example.text), words(a.output), a.target) for a in answers
        ]
        flipped, kept = joint.flipped([self._guide], attempts), joint.chrf(attempts)
        scores = {"score": flipped * kept, "flipped": flipped, "kept": kept}
        return {name: float(each.mean()) for name, each in scores.items()} | {"rows": len(answers)}

    def output(self, answer: Rewritten) -> dict[str, Any]:
        return answer.as_row()

    @cached_property
    def _guide(self) -> Any:
        rows = subsample(self.corpus.train, _GUIDE_ROWS)
        texts, labels = [words(row.text) for row in rows], [str(row.label) for row in rows]
        return NgramClassifier.naive_bayes(texts, labels)
