"""Balance-CTAT beside `torch.nn.Transformer` at its size: random padded batches, and no cache.

The peer has no weights worth decoding, so it writes as many tokens as our briefly trained run did.
"""

import tempfile
import time

import torch
from more_itertools import chunked
from torch import nn
from torch.nn.utils.rnn import pad_sequence

import sentilab
from benchmarks.harness import QUIET, apart, training_seconds
from sentilab.composing import compose_config
from sentilab.datamodules.batching import shuffled
from sentilab.datamodules.corpus import build_corpus
from sentilab.runs import Run
from sentilab.settings import Config
from sentilab.text.polarity import OPPOSITE
from sentilab.text.tokens import words
from sentilab.text.vocabulary import END, Vocabulary

_ROWS = 9600
_SETTINGS = ("model=balance_ctat", f"data.max_train={_ROWS}", "model.min_count=1")
_AUTHORS_STEPS, _AUTHORS_SENTENCES = 59, 10


class Plain(nn.Module):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self.settings = run.config
        self.vocabulary = Vocabulary(run.read("task.json")["choices"]["words"])
        width, inner, rate = (run.config["model"][k] for k in ("width", "feed_forward", "dropout"))
        self.words = nn.Embedding(len(self.vocabulary), width)
        self.positions = nn.Embedding(100, width)
        self.body = nn.Transformer(width, 4, 2, 2, inner, rate, batch_first=True, norm_first=True)
        self.output = nn.Linear(width, len(self.vocabulary))
        self.classifier = nn.Sequential(
            *(nn.Linear(width, 100), nn.LeakyReLU(0.2), nn.Linear(100, 50)),
            *(nn.LeakyReLU(0.2), nn.Linear(50, 1)),
        )

    def padded(self, rows):
        ids = [torch.tensor(self.vocabulary.ids(words(row.text))) for row in rows]
        labels = torch.tensor([[float(row.label == "positive")] for row in rows])
        return pad_sequence(ids, batch_first=True, padding_value=END), labels

    def embed(self, ids):
        return self.words(ids) + self.positions.weight[: ids.shape[1]]

    def encode(self, ids):
        states = self.body.encoder(self.embed(ids), src_key_padding_mask=ids == END)
        return (states.sigmoid() * (ids != END)[..., None]).sum(1)

    def decode(self, ids, latents):
        mask = nn.Transformer.generate_square_subsequent_mask(ids.shape[1])
        return self.body.decoder(self.embed(ids), latents[:, None], mask, tgt_is_causal=True)

    def error(self, latents, labels):
        return nn.functional.binary_cross_entropy_with_logits(self.classifier(latents), labels)

    def rewrite(self, rows, steps):
        ids, labels = self.padded(rows)
        with torch.no_grad():
            latents = self.encode(ids)
        [gradient] = torch.autograd.grad(self.error(latents.requires_grad_(), 1 - labels), latents)
        with torch.no_grad():
            latents, written = latents - 6 * len(rows) * gradient, torch.full_like(ids[:, :1], END)
            for _ in range(steps):
                tokens = self.output(self.decode(written, latents)[:, -1:]).argmax(-1)
                written = torch.cat([written, tokens], dim=1)


def plain_training(folder: str) -> float:
    model = Plain(Run(folder))
    data = model.settings["data"]
    batches = shuffled(build_corpus(data).train, data["batch_size"], False, "0")
    optimizer, start = torch.optim.Adam(model.parameters()), time.perf_counter()
    for rows in batches:
        ids, labels = model.padded(rows)
        inputs, targets = (nn.functional.pad(ids, ends, value=END) for ends in ((1, 0), (0, 1)))
        targets[:, 1:][ids == END] = -100
        latents = model.encode(ids)
        logits = model.output(model.decode(inputs, latents)).flatten(0, 1)
        loss = nn.functional.cross_entropy(logits, targets.flatten(), label_smoothing=0.1)
        optimizer.zero_grad()
        (loss + model.error(latents.detach(), labels)).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
    return time.perf_counter() - start


def our_training(folder: str, data: str) -> float:
    brief = ("trainer=cpu", "trainer.max_epochs=1", "data.max_eval=8", "model.strength=6")
    return training_seconds(*_SETTINGS, f"data={data}_pool", *brief, *QUIET, folder=folder)


def our_rewriting(folder: str, rows) -> tuple[float, list[int]]:
    model, start = sentilab.load(folder, "cpu"), time.perf_counter()
    results = model.rewrite([row.text for row in rows], [OPPOSITE[row.label] for row in rows])
    return time.perf_counter() - start, [len(words(each.output)) + 1 for each in results]


def plain_rewriting(folder: str, rows, steps: list[int], size: int) -> float:
    model, start = Plain(Run(folder)).eval(), time.perf_counter()
    for some, lengths in zip(chunked(rows, size), chunked(steps, size), strict=True):
        model.rewrite(some, max(lengths))
    return time.perf_counter() - start


def training_rates(folder: str, data: str) -> tuple[float, float]:
    return _ROWS / apart(our_training, folder, data)[0], _ROWS / apart(plain_training, folder)[0]


def measure() -> list[Config]:
    rows = build_corpus(compose_config(["data=yelp"])["data"]).test
    few = rows[:_AUTHORS_SENTENCES]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as other:
        on_yelp, on_amazon = training_rates(folder, "yelp"), training_rates(other, "amazon")
        (seconds, steps), _ = apart(our_rewriting, folder, rows)
        plain = len(rows) / apart(plain_rewriting, folder, rows, steps, 128)[0]
        authors = len(few) / apart(plain_rewriting, folder, few, [_AUTHORS_STEPS] * len(few), 1)[0]
    rates = {
        "training on Yelp": on_yelp,
        "training on Amazon": on_amazon,
        "rewriting, the peer in batches of 128": (len(rows) / seconds, plain),
        "rewriting, the peer as the authors do": (len(rows) / seconds, authors),
    }
    return [
        {"sentences a second": name, "ours": round(ours), "peer": round(peer, 1)}
        | {"ratio": f"{ours / peer:.1f}x"}
        for name, (ours, peer) in rates.items()
    ]
