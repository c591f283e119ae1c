"""Cai and Li's prompt transfer. It trains no generator: see `sentilab.infilling` for its steps."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any, Literal

from pydantic import Field, PositiveInt, StrictStr

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Task
from sentilab.datamodules.labels import POLARITIES, polarities
from sentilab.datamodules.sampling import subsample
from sentilab.errors import UserError
from sentilab.infilling.candidates import Candidates, Ranking
from sentilab.infilling.filler import Filler
from sentilab.infilling.guide import Guide, Scores
from sentilab.infilling.prompts import Prompts, Template
from sentilab.infilling.rounds import Rounds
from sentilab.infilling.style_words import Rule, StyleWords
from sentilab.infilling.tagging import Tagger
from sentilab.lightning_modules.attention_classifier import AttentionClassifier
from sentilab.lightning_modules.pretrained import Pretrained
from sentilab.lightning_modules.rewriter import Explained, Rewriter
from sentilab.networks.backbone import Backbone
from sentilab.networks.continuation import Continuer
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.pretrained import output_labels
from sentilab.networks.reading import ClassProbabilities
from sentilab.text.tokens import Words, words

Some = Field(min_length=1)


class PromptTransfer(Rewriter, Pretrained):
    """The settings are explained in `conf/model/prompt_transfer.yaml`."""

    language = "en"
    explains = True
    backbone: MaskedBackbone

    def __init__(
        self,
        task: Task,
        backbone: Backbone,
        *,
        classifier: AttentionClassifier,
        continuer: Path,
        guide: Path | None = None,
        tagger: str,
        masking: Rule,
        delete_not: bool,
        templates: Annotated[list[Template], Some],
        contrast: StrictStr,
        phrases: dict[Literal["negative", "positive"], Annotated[list[StrictStr], Some]],
        continuation_tokens: Annotated[PositiveInt, Field(le=100)],
        ranking: Ranking,
        guesses: Annotated[PositiveInt, Field(le=100)],
        bland_words: list[StrictStr],
        precision: Annotated[float, Field(ge=0.5, le=1)],
        polar_share: Annotated[float, Field(gt=0, le=0.2)],
        calibration_rows: PositiveInt,
        **settings: Any,
    ) -> None:
        if not isinstance(backbone, MaskedBackbone):
            raise UserError("prompt_transfer fills masks. Choose a BERT or a RoBERTa as backbone.")
        super().__init__(task, backbone=backbone, train_backbone=False, **settings)
        self.classifier = classifier
        self.continuer = Continuer(continuer)
        self.three_classes = guide and _three_classes(guide)
        self.calibration_rows, self.standards = calibration_rows, (precision, polar_share)
        self.guide = Guide(self._read)
        self.rounds = Rounds(
            StyleWords(masking, classifier.salience, Tagger(tagger), self.guide),
            Prompts(templates, contrast, phrases, continuation_tokens, self.continuer),
            Candidates(Filler(backbone, guesses), self.guide, ranking, bland_words),
            self.guide,
            delete_not,
        )

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        rows = subsample(corpus.whole_validation, self.calibration_rows)
        texts, labels = [words(row.text) for row in rows], [str(row.label) for row in rows]
        return {"thresholds": self.guide.calibrate(texts, labels, *self.standards)}

    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> list[Explained]:
        self.guide.thresholds = self.choices["thresholds"]
        return [Explained(*draft.result()) for draft in self.rounds(sentences, targets)]

    def summarise(self, answers: list[Any], split: str) -> dict[str, float]:
        """Adds how the method sees itself, which is how its paper scored it."""
        scores = self._read([words(answer.output) for answer in answers])
        seen = [max(each, key=each.__getitem__) for each in scores]
        right = [label == answer.target for label, answer in zip(seen, answers, strict=True)]
        passed = [all(each["passed"] for each in answer.explanation) for answer in answers]
        own = {"guide_accuracy": fmean(right), "guide_passed": fmean(passed)}
        return super().summarise(answers, split) | own

    def _read(self, texts: Sequence[Words]) -> list[Scores]:
        if self.three_classes:
            labels, read = self.three_classes
            rows = read(texts)
        else:
            labels = list(self.classifier.task.labels)
            rows = self.classifier.probabilities(texts).tolist()
        return [dict(zip(labels, row, strict=True)) for row in rows]


def _three_classes(folder: Path) -> tuple[list[str], ClassProbabilities]:
    labels = output_labels(folder)
    known = polarities(labels)
    if sorted(known.values()) != sorted(POLARITIES):
        raise UserError(
            f"model.pretrained.guide has the labels {labels}. Choose a classifier of negative, "
            "neutral and positive, or leave it out."
        )
    return [known[label] for label in labels], ClassProbabilities(folder)
