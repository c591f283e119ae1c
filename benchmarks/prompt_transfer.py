"""Prompt transfer beside the same steps, run a sentence at a time through transformers' pipelines.

All start with no word judged. The pipelines draw other continuations than ours. At their defaults
they are slow, and get no faster with more sentences, so they take every fourth.
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path

import torch
import transformers

import sentilab
from benchmarks.harness import QUIET, apart, python
from sentilab.assembly import backbone_folder, pretrained_folders
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.infilling.filler import MASK, Guess
from sentilab.infilling.guide import Guide
from sentilab.runs import Run
from sentilab.settings import Config
from sentilab.text.polarity import OPPOSITE
from sentilab.text.spelling import spelled
from sentilab.text.tokens import words

_SENTENCES = 40


def ours(folder: Path, texts: list[str], targets: list[str]) -> float:
    model = sentilab.load(folder)
    start = time.perf_counter()
    model.rewrite(texts, targets)
    return len(texts) / (time.perf_counter() - start)


class Pipelines:
    def __init__(self, run: Run, method, batch_size: int) -> None:
        transformers.logging.set_verbosity_error()
        self.method, self.batch_size = method, batch_size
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
        bert.classifier.load_state_dict(method.classifier.head[1].state_dict())
        for weight in bert.classifier.parameters():
            weight.data /= method.classifier.choices["temperature"]
        bert.config.id2label = dict(enumerate(method.task.labels))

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


def pipelines(folder: Path, texts: list[str], targets: list[str], tuned: bool) -> float:
    peer = Pipelines(Run(folder), sentilab.load(folder).method, batch_size=40 if tuned else 1)
    rounds, start = peer.rounds(), time.perf_counter()
    with torch.inference_mode():
        for text, target in zip(texts, targets, strict=True):
            (rounds if tuned else peer.rounds())([words(text)], [target])
    return len(texts) / (time.perf_counter() - start)


def measure() -> list[Config]:
    rows = build_corpus(compose_config(["data=yelp", f"data.max_eval={_SENTENCES}"])["data"]).test
    inputs = [row.text for row in rows], [OPPOSITE[str(row.label)] for row in rows]
    with tempfile.TemporaryDirectory() as folder:
        run = Path(folder, "run")
        preset = ("experiment=prompt_transfer_yelp_cpu", "data.max_eval=2")
        python("-m", "sentilab", "train", *preset, *QUIET, f"run_dir={run}")
        results = {
            "`rewrite`": apart(ours, run, *inputs),
            "pipelines": apart(pipelines, run, *(each[::4] for each in inputs), False),
            "pipelines, words judged once and in batches": apart(pipelines, run, *inputs, True),
        }
    own = results["`rewrite`"][0]
    return [
        {
            "": name,
            "sentences a second": round(rate, 2),
            "ours is faster by": f"{own / rate:.1f}x" if rate != own else "",
            "peak GB": round(peak, 1),
        }
        for name, (rate, peak) in results.items()
    ]
