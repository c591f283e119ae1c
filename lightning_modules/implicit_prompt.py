"""ImplicitPrompt (Wang, Liu, Zhang, Fan and Guo), and our ensemble of its templates."""

import logging
from collections.abc import Sequence
from itertools import chain
from typing import Annotated, Any, Literal

import torch
from pydantic import Field, NonNegativeFloat, PositiveInt, StrictStr
from torch import Tensor

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example, Task
from sentilab.datamodules.labels import polarities
from sentilab.datamodules.lexicon import mpqa_words
from sentilab.datamodules.sampling import subsample
from sentilab.errors import UserError
from sentilab.lightning_modules.classifier import Answer, Batch, Classifier
from sentilab.networks.backbone import Backbone
from sentilab.networks.margin import margin_loss
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.packing import Ids, Row
from sentilab.networks.verbalizer import class_scores
from sentilab.settings import ShareUnderOne

log = logging.getLogger(__name__)

_ASPECT, _MASK = "{aspect}", "[MASK]"
_LEXICON = "mpqa"

Words = Annotated[list[StrictStr], Field(min_length=1)]


class ImplicitPrompt(Classifier):
    """Reads `text + template` and scores each label by the mean probability of its words.

    The settings are explained in `conf/model/implicit_prompt.yaml`. It departs from the paper in
    two ways. The margins are on log-scores, since no probability can lead another by more than 1.
    And the template is chosen on validation data; the paper uses the test set.
    """

    aspects = True
    names_words = True
    backbone: MaskedBackbone

    def __init__(
        self,
        task: Task,
        backbone: Backbone,
        *,
        templates: Words,
        selection_rows: PositiveInt,
        ensemble: bool,
        label_words: dict[str, Words | StrictStr],
        max_words: PositiveInt,
        top_words: PositiveInt,
        alpha: NonNegativeFloat,
        beta: NonNegativeFloat,
        margin_small: NonNegativeFloat,
        margin_big: NonNegativeFloat,
        margin_on: Literal["log_scores", "probabilities"],
        frozen_share: ShareUnderOne,
        **settings: Any,
    ) -> None:
        super().__init__(task, backbone, label_words=label_words, **settings)  # type: ignore[arg-type]
        _check(backbone, templates, alpha + beta)
        self.templates = templates
        self.selection_rows = selection_rows
        self.ensemble = ensemble
        self.top_words = top_words
        self.alpha, self.beta, self.margin_on = alpha, beta, margin_on
        margins = _margins(task.labels, margin_small, margin_big)
        self.margins = torch.nn.Buffer(margins, persistent=False)
        # A saved run has its lists, and so needs no lexicon.
        self.label_words = self.choices.get("label_words") or self._word_lists(max_words)
        self.sizes = [len(words) for words in self.label_words.values()]
        self.words = backbone.label_words(list(chain(*self.label_words.values())))
        if frozen_share:
            self.backbone.freeze_lower(frozen_share)

    def _word_lists(self, limit: int) -> dict[str, list[str]]:
        """A word in one of the user's lists is left out of the lexicon's."""
        own = {
            label: [given] if isinstance(given, str) else given
            for label, given in zip(self.task.labels, self.name_labels(), strict=True)
            if given != _LEXICON
        }
        taken = {word.lower() for word in chain(*own.values())}
        return {
            label: own.get(label) or self._from_lexicon(label, taken, limit)
            for label in self.task.labels
        }

    def _from_lexicon(self, label: str, taken: set[str], limit: int) -> list[str]:
        polarity = polarities(self.task.labels).get(label, label)
        listed = [word for word in mpqa_words().get(polarity, []) if word not in taken]
        if words := self.backbone.tokenizer.commonest(listed, limit):
            return words
        raise UserError(
            f"The lexicon has no {label} word that the backbone knows. "
            f"List your own, as in model.label_words.{label}=[one,two]."
        )

    def frames(self, example: Example) -> list[tuple[Ids, Row]]:
        templates = self.choices.get("templates", self.templates)
        return [self._frame(template, str(example.aspect)) for template in templates]

    def _frame(self, template: str, aspect: str) -> tuple[Ids, Row]:
        # Split first: an aspect that spells a mask stays text.
        cue, rest = (part.replace(_ASPECT, aspect) for part in template.split(_MASK))
        return self.backbone.opening, self.backbone.closing(f" {cue}".rstrip(), self.words, rest)

    def score(self, rows: list[Row]) -> Tensor:
        return class_scores(self.backbone(rows, self.words), self.sizes)

    def loss(self, batch: Batch) -> Tensor:
        """Each example is read through one of its templates, drawn anew at every step."""
        drawn = torch.randint(len(batch.rows[0]), (len(batch),)).tolist()
        scores = self.score([rows[i] for rows, i in zip(batch.rows, drawn, strict=True)])
        cross_entropy = torch.nn.functional.cross_entropy(scores, batch.labels)
        if self.margin_on == "probabilities":
            scores = scores.softmax(-1)
        return self.alpha * cross_entropy + self.beta * margin_loss(
            scores, batch.labels, self.margins
        )

    def answers(self, batch: Batch) -> list[Answer]:
        word_scores = self.backbone(batch.inputs, self.words)
        log_probs = self.calibrated(batch.pooled(class_scores(word_scores, self.sizes))).cpu()
        by_label = batch.pooled(word_scores).cpu().split(self.sizes, dim=1)
        answers = []
        for row, label in enumerate(log_probs.argmax(1).tolist()):
            words = self.label_words[self.task.labels[label]]
            best = by_label[label][row].topk(min(self.top_words, len(words))).indices.tolist()
            said = tuple(words[index] for index in best)
            answers.append(
                Answer(batch.examples[row], log_probs[row].tolist(), batch.cut[row], said)
            )
        return answers

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        """The template under which the untuned model is the most accurate."""
        templates = self.templates
        if not self.ensemble and len(templates) > 1:
            rows = subsample(corpus.validation, self.selection_rows)
            merit = {one: self.merit({"templates": [one]}, rows) for one in templates}
            templates = [best := max(merit, key=merit.__getitem__)]
            log.info(
                "Template: %r (accuracy %.3f on %d validation rows, untuned)",
                *(best, merit[best][0], len(rows)),
            )
        return {"templates": templates, "label_words": self.label_words}


def _margins(labels: Sequence[str], small: float, big: float) -> Tensor:
    """`[labels, labels]`: big between opposites, small between any other two, 0 on the diagonal."""
    poles = list(map(polarities(labels).get, labels))
    margins = [[big if {a, b} == {"negative", "positive"} else small for b in poles] for a in poles]
    return torch.tensor(margins).fill_diagonal_(0)


def _check(backbone: Backbone, templates: Sequence[str], loss_weight: float) -> None:
    if not isinstance(backbone, MaskedBackbone):
        raise UserError(
            "This model fills a mask, which T5 cannot. Choose model/backbone=roberta_base, "
            "bert_en or bert_zh."
        )
    for template in templates:
        if template.count(_MASK) != 1 or _ASPECT not in template:
            raise UserError(f"The template {template!r} needs one {_MASK}, and {_ASPECT}.")
    if not loss_weight:
        raise UserError("model.alpha and model.beta are both 0, which leaves no loss. Raise one.")
