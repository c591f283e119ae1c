"""Our own rewriter. A pretrained encoder learns which words to change, and what to write."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, Self

import torch
from more_itertools import map_reduce
from pydantic import NonNegativeFloat, PositiveFloat, PositiveInt
from torch import Tensor

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Task
from sentilab.datamodules.sampling import subsample
from sentilab.editing.edits import as_typed
from sentilab.editing.implying import Fillers
from sentilab.editing.lessons import losses
from sentilab.editing.opposites import Opposites
from sentilab.editing.pairs import pairs
from sentilab.editing.rough import rough_flip
from sentilab.editing.search import Option, Search, to_edit
from sentilab.editing.versions import Edited, Wording, versions
from sentilab.errors import UserError
from sentilab.lightning_modules.editor.fluency import Fluency
from sentilab.lightning_modules.pretrained import Pretrained
from sentilab.lightning_modules.rewriter import Rewriter, Rewritten
from sentilab.lightning_modules.sentences import Sentences
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.tagger import Tagger
from sentilab.settings import Share
from sentilab.text.contractions import expanded
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import respelled
from sentilab.text.tokens import Words

_TABLE_ROWS = 300_000  # that opposites are found in; more would only take memory
_PHRASE_ROWS = 60_000  # whose flips give the phrases that can be written


class Editor(Pretrained, Rewriter):
    backbone: MaskedBackbone
    rates_edits = True

    def __init__(
        self,
        task: Task,
        backbone: MaskedBackbone,
        *,
        fluency: Fluency,
        longest_edit: PositiveInt,
        table_size: PositiveInt,
        min_opposition: NonNegativeFloat,
        max_phrases: PositiveInt,
        min_confidence: Share,
        head_lr: PositiveFloat,
        **settings: Any,
    ) -> None:
        super().__init__(task, backbone, **settings)
        backbone.freeze_lower(0)
        self.fluency, self.min_confidence, self.head_lr = fluency, min_confidence, head_lr
        self.table_size, self.min_opposition = table_size, min_opposition
        self.tagger = Tagger(backbone, longest_edit, max_phrases)
        if self.max_tokens > self.tagger.max_words:
            raise UserError(f"This backbone allows model.max_tokens up to {self.tagger.max_words}.")

    def train(self, mode: bool = True) -> Self:
        """Without dropout, which takes time: the pairs are drawn afresh in every epoch."""
        super().train(mode)
        self.backbone.eval()
        return self

    def setup(self, stage: str) -> None:
        """Before a checkpoint is read, so that the table is the published encoder's."""
        if stage == "fit" or not self.choices:
            texts = self._by_label(self.corpus, _TABLE_ROWS)
            longest, embed = self.tagger.longest, self.tagger.embed
            self._table = Opposites(texts, embed, longest, self.table_size, self.min_opposition)
            self._fillers = Fillers(texts, longest)

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        """The phrases that flips most often write or remove."""
        counts: Counter[Words] = Counter({(): _PHRASE_ROWS})
        chance = Random(0)
        for pole, texts in self._by_label(corpus, _PHRASE_ROWS).items():
            for text in texts:
                flip = rough_flip(text, pole == "positive", self._table, chance)
                implied = self._fillers.implied(text, pole == "positive", flip, chance)
                counts.update(edit.words for edit in flip)
                counts.update(text[start:stop] for start, stop, _ in flip + implied)
        commonest = counts.most_common(len(self.tagger.own_keys))
        return {"phrases": [" ".join(phrase) for phrase, _ in commonest]}

    @cached_property
    def phrases(self) -> dict[Words, int]:
        known = [tuple(phrase.split()) for phrase in self.choices["phrases"]]
        with torch.inference_mode(False):
            self.tagger.know(known)
        return {phrase: at for at, phrase in enumerate(known)}

    def parameter_groups(self) -> list[dict[str, Any]]:
        own = {*self.parameters()} - {*self.backbone.parameters()}
        return [
            group | {"params": [p for p in group["params"] if (p in own) == is_head], "lr": lr}
            for group in super().parameter_groups()
            for is_head, lr in ((False, self.lr), (True, self.head_lr))
        ]

    def loss(self, batch: Sentences) -> Tensor:
        texts = list(map(expanded, batch.texts))
        labels = [sentence.label == "positive" for sentence in batch.sentences]
        chance = Random(torch.initial_seed())
        made = pairs(texts, labels, self._table, self._fillers, self.fluency.likelihoods, chance)
        parts = losses(self.tagger, made, self.phrases)
        self.log_dict({f"train/{k}_loss": v for k, v in parts.items()}, batch_size=len(batch))
        return torch.stack([*parts.values()]).sum()

    def answers(self, batch: Sentences) -> list[Rewritten]:
        return self.with_alternatives(batch, 0)

    def with_alternatives(self, batch: Sentences, count: int) -> list[Rewritten]:
        search = Search(self.tagger, [*self.phrases], self.fluency.likelihoods)
        positive = [sentence.label == "negative" for sentence in batch.sentences]
        texts, owners = [*map(expanded, batch.texts)], [each.row for each in batch.sentences]
        found = search(texts, positive, owners, 1 + count) if texts else []
        by_row = map_reduce(zip(batch.sentences, found, strict=True), lambda pair: pair[0].row)
        answers = []
        for row, example in enumerate(batch.examples):
            own = by_row.get(row, [])
            edited = to_edit([each for _, each in own])
            wordings = {
                (span.start, span.stop): _wordings(example.text[span], source, options)
                for ((_, span, source, _), _), options in zip(own, edited, strict=True)
                if options
            }
            best, *others = versions(example.text, wordings, 1 + count)
            edits = Edited(
                best.edits, best.confidence, best.confidence >= self.min_confidence, others
            )
            answers.append(Rewritten(example, best.output, edited=edits))
        return answers

    def _by_label(self, corpus: Corpus, rows: int) -> dict[str, list[Words]]:
        sentences = self.collate(subsample(corpus.train, rows)).sentences
        return {
            pole: [expanded(each.words) for each in sentences if each.label == pole]
            for pole in OPPOSITE
        }


def _wordings(text: str, source: Words, options: Sequence[Option]) -> list[Wording]:
    return [
        Wording(respelled(text, as_typed(source, edits)) if edits else text, round(confidence, 2))
        for edits, confidence in options
    ]
