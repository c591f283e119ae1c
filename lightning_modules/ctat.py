"""CTAT and Balance-CTAT: encode a sentence, move its latent toward a sentiment, and decode it."""

import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Literal

import torch
from more_itertools import chunked
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional as F

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Task
from sentilab.datamodules.sampling import subsample
from sentilab.errors import UserError
from sentilab.lightning_modules.rewriter import Explained, Rewriter, Rewritten
from sentilab.lightning_modules.sentences import Sentence, Sentences, is_positive, words_by_pole
from sentilab.networks.autoencoder import Autoencoder, CachedDecoder
from sentilab.networks.decoding import MORE_THAN_SOURCE, greedy
from sentilab.networks.latent_edits import Edited, LatentClassifier, fgim, salient
from sentilab.networks.sending import sent
from sentilab.settings import Share, ShareUnderOne
from sentilab.text.swapping import Swapper
from sentilab.text.tokens import Words, words
from sentilab.text.vocabulary import RESERVED, Vocabulary, commonest_words

Heads = Annotated[list[PositiveInt], Field(min_length=1)]

# Times the strength of training. Beyond these the decoder negates twice ("not the worst"), which
# the naive Bayes guide takes for success.
_TRIED = (0.5, 0.75, 1, 1.5)
_ROWS_TRIED = 300
_SENTENCES_AT_ONCE = 256


class LatentRewriter(Rewriter):
    """The settings are explained in `conf/model/ctat.yaml`."""

    explains = True
    dials = ("strength", "mu")

    def __init__(
        self,
        task: Task,
        *,
        edit: Literal["fgim", "salient"],
        progressive: bool,
        strength: NonNegativeFloat | Literal["auto"],
        mu: Annotated[float, Field(gt=0, le=1)],
        retries: NonNegativeInt,
        width: PositiveInt,
        feed_forward: PositiveInt,
        encoder_heads: Heads,
        decoder_heads: Heads,
        dropout: ShareUnderOne,
        max_words: PositiveInt,
        min_count: PositiveInt,
        label_smoothing: Share,
        swapped_share: Share,
        salience: Annotated[float, Field(gt=1)],
        training_strength: PositiveFloat,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        if any(width % heads for heads in (*encoder_heads, *decoder_heads)):
            raise UserError(f"model.width={width} must be a multiple of each layer's heads.")
        if progressive and len(decoder_heads) < 2:
            raise UserError("A progressive decoder needs two layers in model.decoder_heads.")
        self.edit, self.progressive, self.strength, self.mu = edit, progressive, strength, mu
        self.max_words, self.min_count, self.label_smoothing = max_words, min_count, label_smoothing
        self.swapped_share, self.salience = swapped_share, salience
        self.training_strength, self.retries = training_strength, retries
        sizes = RESERVED + max_words, self.max_tokens + MORE_THAN_SOURCE, width, feed_forward
        self.network = Autoencoder(*sizes, encoder_heads, decoder_heads, dropout)
        self.classifier = LatentClassifier(width)

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        texts = (words(row.text) for row in corpus.train)
        return {"words": commonest_words(texts, self.max_words, self.min_count)}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        vocabulary = Vocabulary(self.choices["words"])
        self.network.known_words = len(vocabulary)
        return vocabulary

    def loss(self, batch: Sentences) -> Tensor:
        """A swapped sentence has to come back through the edit, and any other without one."""
        sentences = batch.sentences
        inputs = self._noised(sentences)
        same = [text == each.words for text, each in zip(inputs, sentences, strict=True)]
        clean = sent(same, self.device)
        labels = self._is_positive([each.label for each in sentences])
        latents = self.network.encode(list(map(self.vocabulary.ids, inputs)))
        with torch.no_grad():
            step = self._edited(latents, labels, self.training_strength).latents - latents
        read = self._for_each_layer(latents, latents + step * ~clean[:, None])
        logits, tokens = self.network(read, [self.vocabulary.ids(s.words) for s in sentences])
        guesses = self.classifier(latents.detach())
        errors = F.binary_cross_entropy_with_logits(guesses, labels, reduction="none")
        count = clean.sum().clamp(min=1)
        scores = {
            "train/reconstruction": (logits.argmax(-1) == tokens).float().mean(),
            "train/classifier_accuracy": (((guesses > 0) == labels) * clean).sum() / count,
        }
        self.log_dict(scores, batch_size=len(batch))
        writing = F.cross_entropy(logits.float(), tokens, label_smoothing=self.label_smoothing)
        return writing + (errors * clean).sum() / count

    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> list[Explained]:
        """A strength that moves every sentence ruins many, so only the unmoved get a greater."""
        latents = self.network.encode(list(map(self.vocabulary.ids, sentences)))
        goals, outputs = self._is_positive(targets), dict[int, Explained]()
        rows = list(range(len(sentences)))
        for attempt in range(1 + self.retries):
            strength = self._strength_in_use * 2**attempt
            tried = self._tried(
                [sentences[at] for at in rows], latents[rows], goals[rows], strength
            )
            outputs.update(zip(rows, tried, strict=True))
            if not (rows := [at for at in rows if outputs[at].words == sentences[at]]):
                break
        return list(outputs.values())

    def _tried(
        self, sentences: Sequence[Words], latents: Tensor, goals: Tensor, strength: float
    ) -> list[Explained]:
        edited = self._edited(latents, goals, strength)
        decoder = CachedDecoder(self.network, self._for_each_layer(latents, edited.latents))
        written = greedy(decoder, list(map(self.vocabulary.ids, sentences)), self.device)
        outputs = map(self.vocabulary.words, written, sentences, strict=True)
        reached = self.classifier.reaches(edited.latents, goals).tolist()
        return [
            Explained(output, {"weight": round(weight, 3), "passed": passed})
            for output, weight, passed in zip(
                outputs, edited.weights.tolist(), reached, strict=True
            )
        ]

    def on_validation_start(self) -> None:
        """Choose the strength for these weights, by what they decode."""
        self._settle()
        if self.strength == "auto":
            rows = subsample(self.corpus.validation, _ROWS_TRIED)
            batches = [self.collate(some) for some in by_length(rows, _SENTENCES_AT_ONCE)]

            def merit(strength: float) -> float:
                self.choices["strength"] = strength
                answers = [answer for batch in batches for answer in self.answers(batch)]
                return Rewriter.summarise(self, answers, "val")["score"]

            tried = (factor * self.training_strength for factor in _TRIED)
            self.choices["strength"] = max(tried, key=merit)

    def keep_from_validation(self, metrics: Mapping[str, float]) -> None:
        self.choices["strength"] = metrics["val/strength"]

    def summarise(self, answers: list[Rewritten], split: str) -> dict[str, float]:
        right = torch.zeros(2, 2)  # tokens and sentences: how many were right, of how many
        sentences = self.collate([answer.example for answer in answers]).sentences
        for some in chunked(sentences, _SENTENCES_AT_ONCE):
            rows = [self.vocabulary.ids(each.words) for each in some]
            latents = self.network.encode(rows)
            logits, tokens = self.network(self._for_each_layer(latents, latents), rows)
            labels = self._is_positive([each.label for each in some])
            hits = logits.argmax(-1) == tokens, (self.classifier(latents) > 0) == labels
            right += torch.tensor([(int(each.sum()), len(each)) for each in hits])
        shares = (right[:, 0] / right[:, 1].clamp(min=1)).tolist()
        own = dict(zip(("reconstruction", "classifier_accuracy"), shares, strict=True))
        own["strength"] = self._strength_in_use
        return super().summarise(answers, split) | own

    @property
    def _strength_in_use(self) -> float:
        return self.choices["strength"] if self.strength == "auto" else self.strength

    def _edited(self, latents: Tensor, targets: Tensor, strength: float) -> Edited:
        if self.edit == "fgim":
            return fgim(self.classifier, latents, targets, strength)
        return salient(self.classifier, latents, targets, strength, self.mu)

    def _for_each_layer(self, latents: Tensor, edited: Tensor) -> list[Tensor]:
        first = latents if self.progressive else edited
        return [first] + [edited] * (len(self.network.decoder) - 1)

    def _is_positive(self, labels: Sequence[str]) -> Tensor:
        return is_positive(labels, self.device).float()

    def _noised(self, sentences: Sequence[Sentence]) -> list[Words]:
        chance = random.Random(torch.initial_seed())  # the step's
        return [
            self._swapper(each.words, each.label, chance)
            if chance.random() < self.swapped_share
            else each.words
            for each in sentences
        ]

    @cached_property
    def _swapper(self) -> Swapper:
        return Swapper(words_by_pole(self.corpus.train), self.salience)
