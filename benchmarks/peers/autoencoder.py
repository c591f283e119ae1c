"""CTAT on `torch.nn.Transformer`, at our size: padded batches, and no decoding cache."""

import random
import time
import warnings

import torch
from more_itertools import chunked
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.peers.usual import batches, sentences, training_rows
from sentilab.runs import Run
from sentilab.text.tokens import words
from sentilab.text.vocabulary import END, Vocabulary

_TRAINING_ROWS = 1920


class Transformer(nn.Module):
    def __init__(self, run: Run) -> None:
        super().__init__()
        warnings.filterwarnings("ignore", "enable_nested_tensor")
        self.run = run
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

    def padded(self, texts):
        ids = [torch.tensor(self.vocabulary.ids(text)) for text in texts]
        return pad_sequence(ids, batch_first=True, padding_value=END)

    def embed(self, ids):
        return self.words(ids) + self.positions.weight[: ids.shape[1]]

    def encode(self, ids):
        states = self.body.encoder(self.embed(ids), src_key_padding_mask=ids == END)
        return (states.sigmoid() * (ids != END)[..., None]).sum(1)

    def decode(self, ids, latents):
        mask = nn.Transformer.generate_square_subsequent_mask(ids.shape[1])
        return self.body.decoder(self.embed(ids), latents[:, None], mask, tgt_is_causal=True)

    def error(self, latents):
        logits = self.classifier(latents)
        return nn.functional.binary_cross_entropy_with_logits(logits, torch.ones_like(logits))

    def __call__(self, rows, tuned: bool) -> None:
        """It writes as many tokens as it reads."""
        self.eval()
        for texts in batches([*map(words, sentences(rows))], tuned, 64):
            ids = self.padded(texts)
            with torch.no_grad():
                latents = self.encode(ids)
            [gradient] = torch.autograd.grad(self.error(latents.requires_grad_()), latents)
            with torch.no_grad():
                latents, written = latents - 6 * gradient, torch.full_like(ids[:, :1], END)
                for _ in range(ids.shape[1] + 1):
                    tokens = self.output(self.decode(written, latents)[:, -1:]).argmax(-1)
                    written = torch.cat([written, tokens], dim=1)

    def training_rate(self, tuned: bool) -> float:
        """Tuned, its batches are sorted by length."""
        rows = random.Random(0).sample(training_rows(self.run), _TRAINING_ROWS)
        optimizer, start = torch.optim.Adam(self.parameters(), fused=tuned), time.perf_counter()
        texts = [words(row.text) for row in rows]
        size = self.run.config["data"]["batch_size"]
        for some in batches(texts, True, size) if tuned else chunked(texts, size):
            ids = self.padded(some)
            inputs, targets = (nn.functional.pad(ids, ends, value=END) for ends in ((1, 0), (0, 1)))
            targets[:, 1:][ids == END] = -100
            latents = self.encode(ids)
            logits = self.output(self.decode(inputs, latents)).flatten(0, 1)
            loss = nn.functional.cross_entropy(logits, targets.flatten(), label_smoothing=0.1)
            optimizer.zero_grad()
            (loss + self.error(latents.detach())).backward()
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimizer.step()
        return len(rows) / (time.perf_counter() - start)
