"""Prompt transfer's steps, run a sentence at a time through transformers' pipelines.

The steps' logic is ours, so this peer also loads our run. It draws other continuations than we do.
Tuned, it judges each word once, and in batches.
"""

from dataclasses import replace

import torch
import transformers

import sentilab
from benchmarks.peers.pipeline import Pipeline
from benchmarks.peers.usual import freeze_lower, sentences
from sentilab.assembly import backbone_folder, pretrained_folders
from sentilab.infilling.filler import MASK, Guess
from sentilab.infilling.guide import Guide
from sentilab.runs import Run
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import spelled
from sentilab.text.tokens import words


class Pipelines:
    def __init__(self, run: Run) -> None:
        transformers.logging.set_verbosity_error()
        self.run, self.method = run, sentilab.load(run.folder).method
        self.guesses = run.config["model"]["guesses"]
        self.filler = transformers.pipeline("fill-mask", str(backbone_folder(run.config, run)))
        continuer = pretrained_folders(run.config, run)["continuer"]
        self.writer = transformers.pipeline("text-generation", str(continuer))
        self.classifier = transformers.pipeline(
            "text-classification",
            str(run.stage("classifier").backbone),
            model_kwargs={"attn_implementation": "eager"},
        )
        # Our head reads the first token directly.
        bert = self.classifier.model
        bert.bert.pooler.dense = bert.bert.pooler.activation = torch.nn.Identity()
        bert.classifier.load_state_dict(self.method.classifier.head[1].state_dict())
        for weight in bert.classifier.parameters():
            weight.data /= self.method.classifier.choices["temperature"]
        bert.config.id2label = dict(enumerate(self.method.task.labels))

    def read(self, texts):
        answers = self.classifier([*map(" ".join, texts)], top_k=None, batch_size=self.batch_size)
        return [{each["label"]: each["score"] for each in answer} for answer in answers]

    def fill(self, texts):
        def masks(text):
            answer = self.filler(spelled(text).replace(MASK, "<mask>"), top_k=self.guesses)
            return answer if text.count(MASK) > 1 else [answer]

        word = self.method.rounds.candidates.fill.word
        return [
            [[Guess(word(each["token"]), each["score"]) for each in mask] for mask in masks(text)]
            for text in texts
        ]

    def continuations(self, texts, length, seed):
        settings = {"max_new_tokens": length, "do_sample": True, "return_full_text": False}
        return [self.writer(text, **settings)[0]["generated_text"] for text in texts]

    def salience(self, texts):
        return list(map(self._attention, texts))

    def _attention(self, text):
        layer, head = self.method.classifier.choices["head"]
        inputs = self.classifier.tokenizer([*text], is_split_into_words=True, return_tensors="pt")
        output = self.classifier.model(**inputs.to(self.classifier.device), output_attentions=True)
        pieces = list(zip(inputs.word_ids(), output.attentions[layer][0, head, 0], strict=True))
        return [max(w for word, w in pieces if word == at) for at in range(len(text))]

    def rounds(self):
        own, guide = self.method.rounds, Guide(self.read)
        guide.thresholds = self.method.choices["thresholds"]
        return replace(
            own,
            style_words=replace(own.style_words, salience=self.salience, guide=guide),
            prompts=replace(own.prompts, continuer=self.continuations),
            candidates=replace(own.candidates, fill=self.fill, guide=guide),
            guide=guide,
        )

    @torch.inference_mode()
    def __call__(self, rows, tuned: bool) -> None:
        self.batch_size, kept = 40 if tuned else 1, self.rounds()
        for row in rows:
            for text in sentences([row]):
                (kept if tuned else self.rounds())([words(text)], [OPPOSITE[row.label]])

    def training_rate(self, tuned: bool) -> float:
        """Of its classifier, with the same layers frozen."""
        stage = self.run.stage("classifier")
        peer = Pipeline(stage)
        freeze_lower(peer.classify.model, stage.config["model"]["frozen_layers"])
        return peer.training_rate(tuned)
