"""MSAPT (Zhao, Wu, Ling and Heo), its baselines RIPT and SA-SPoT, and our fast form of it."""

import logging
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import torch
from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, StrictStr
from torch import Tensor

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example, Task
from sentilab.datamodules.sampling import subsample
from sentilab.errors import UserError
from sentilab.lightning_modules.classifier import Classifier
from sentilab.networks.attention import PrefixStates
from sentilab.networks.backbone import Backbone
from sentilab.networks.packing import Ids, Row
from sentilab.networks.soap import Soap
from sentilab.networks.soft_prompt import SoftPrompts

log = logging.getLogger(__name__)


class PromptTuning(Classifier):
    """Reads `[soft prompt; hard prompt; text]` and answers with a label word.

    One class serves both stages: a generalist trains its backbone and one soft prompt, and a domain
    trains only its own prompt. The settings are explained in `conf/model/msapt.yaml`.

    It departs from the paper in two ways. The loss is over the label words, not the whole
    vocabulary, so that every answer is a label. And a row of no known domain gets the mean of all
    the domains' probabilities; the paper always knows the domain.
    """

    aspects = False

    def __init__(
        self,
        task: Task,
        backbone: Backbone,
        *,
        prompt_length: NonNegativeInt,
        hard_prompts: Annotated[list[StrictStr], Field(min_length=1)],
        answer_cue: StrictStr,
        selection_rows: PositiveInt,
        prompt_per_domain: bool,
        shared_prefix: bool,
        deep_length: NonNegativeInt,
        deep_lr: PositiveFloat,
        optimizer: Literal["adamw", "soap"],
        **settings: Any,
    ) -> None:
        super().__init__(task, backbone, **settings)
        self.hard_prompts = hard_prompts
        self.selection_rows = selection_rows
        self.prompt_per_domain = prompt_per_domain
        self.shared_prefix = shared_prefix
        self.batches_by_domain = shared_prefix  # so that a step computes one prefix
        self.deep_lr = deep_lr
        self.uses_soap = optimizer == "soap"
        if self.uses_soap and self.train_backbone:
            raise UserError("The optimizer soap tunes prompts only. Train a backbone with adamw.")
        self.words = backbone.label_words(self.name_labels())
        self.closing = backbone.closing(answer_cue, self.words)
        count = len(task.domains) if prompt_per_domain else 1
        initial = backbone.random_embeddings(prompt_length)
        self.prompts = SoftPrompts(initial, count, backbone.depth, deep_length)
        self._frames: dict[tuple[str, str], tuple[Ids, Row]] = {}
        self._prefixes: PrefixStates = {}

    def frames(self, example: Example) -> list[tuple[Ids, Row]]:
        known = example.domain in self.task.domains
        domains = [str(example.domain)] if known else self.task.domains
        return [self._frame(domain) for domain in domains]

    def _frame(self, domain: str) -> tuple[Ids, Row]:
        template = self.choices.get("hard_prompts", {}).get(domain, self.hard_prompts[0])
        if (domain, template) not in self._frames:
            separator = "," if self.task.language == "zh" else ", "
            labels = separator.join(self.label_words.values())
            parts = [part.replace("{labels}", labels) for part in template.split("{domain}")]
            [hard] = self.backbone.tokenizer([domain.join(parts)])
            prompt = self.task.domains.index(domain) if self.prompt_per_domain else 0
            opening = self.backbone.opening + self.prompts.ids(prompt) + hard
            self._frames[domain, template] = opening, self.closing._replace(prompt=prompt)
        return self._frames[domain, template]

    def row(self, before: Ids, text: Ids, after: Row) -> Row:
        if self.shared_prefix:
            return super().row((), text, after)._replace(prefix=before)
        return super().row(before, text, after)

    def score(self, rows: list[Row]) -> Tensor:
        if self.training or torch.is_grad_enabled():
            self._prefixes = {}
            return self.backbone(rows, self.words, self.prompts)
        # Filled in a copy, so that another thread never sees half of a prefix.
        prefixes = dict(self._prefixes)
        scores = self.backbone(rows, self.words, self.prompts, prefixes)
        self._prefixes = prefixes
        return scores

    def load_state_dict(self, *args: Any, **kwargs: Any) -> Any:
        self._prefixes = {}
        return super().load_state_dict(*args, **kwargs)

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        """Each domain's hard prompt: the most accurate under the untuned soft prompt."""
        chosen = {}
        for domain in self.task.domains:
            rows = [row for row in corpus.validation if row.domain == domain]
            rows = subsample(rows, self.selection_rows)
            chosen[domain] = self.hard_prompts[0]
            if rows and len(self.hard_prompts) > 1:
                merit = {
                    hard: self.merit({"hard_prompts": {domain: hard}}, rows)
                    for hard in self.hard_prompts
                }
                chosen[domain] = best = max(merit, key=merit.__getitem__)
                log.info(
                    "Hard prompt for %s: %r (accuracy %.3f on %d validation rows, untuned)",
                    *(domain, best, merit[best][0], len(rows)),
                )
        return {"hard_prompts": chosen}

    def start_from(self, weights: Mapping[str, Tensor]) -> None:
        if (vectors := weights.get("prompts.vectors")) is None:
            return
        if vectors.shape[1] != self.prompts.length:
            raise UserError(
                f"The generalist's prompt has {vectors.shape[1]} vectors. "
                f"Set model.prompt_length={vectors.shape[1]} to start from it."
            )
        self.prompts.start_from(vectors, weights.get("prompts.offsets"))

    def parameter_groups(self) -> list[dict[str, Any]]:
        groups = super().parameter_groups()
        if (offsets := self.prompts.offsets) is None:
            return groups
        for group in groups:
            group["params"] = [p for p in group["params"] if p is not offsets]
        return [*groups, {"params": [offsets], "lr": self.deep_lr}]

    def optimizer(self) -> torch.optim.Optimizer:
        if self.uses_soap:
            return Soap(self.parameter_groups(), self.lr, self.weight_decay)
        return super().optimizer()
