"""SMRFGAN's rewards for a batch of 64 with 16 rollouts, beside SeqGAN's way of getting them.

Both use the same briefly trained generator and discriminator, and the same sampled sentences.
"""

import logging
import tempfile
import time
from itertools import takewhile

import torch
from more_itertools import chunked

from benchmarks.harness import QUIET, apart
from sentilab.assembly import load_method
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.sampling import subsample
from sentilab.messages import show_messages
from sentilab.networks.decoding import MORE_THAN_SOURCE
from sentilab.networks.recurrent import Padded
from sentilab.runs import Run
from sentilab.settings import Config
from sentilab.text.tokens import words
from sentilab.training import train

_BATCH, _BATCHES = 64, 2
_SETTINGS = (
    *("model=smrfgan", "data=yelp_pool", "data.max_train=12800", "data.max_eval=8"),
    *("trainer=cpu", "trainer.max_epochs=0", "model.stages.data_lstm.min_steps=400"),
)


def train_briefly(folder: str) -> None:
    show_messages(logging.WARNING)
    train(compose_config([*_SETTINGS, *QUIET]), folder)


def ours(method, blanked, reading, written):
    return method.values(blanked, reading, written)[:, 1:]


def seqgan(method, blanked, reading, written):
    """A loop over steps and rollouts. Each recomputes its prefix, and runs to the full length."""
    network, length = method.network, max(map(len, blanked.rows)) + MORE_THAN_SOURCE
    given = torch.nn.functional.pad(written.ids, (1, length))
    totals = torch.zeros(len(given), length + 1)
    for _ in range(method.rollouts):
        for known in range(1, length + 1):
            tokens, state = given[:, : length + 1].clone(), reading
            for at in range(length):
                features, state = network.advance(state, tokens[:, at, None])
                if at >= known:
                    probabilities = network.logits(features[:, 0]).softmax(-1)
                    tokens[:, at + 1] = probabilities.multinomial(1)[:, 0]
            sentences = [tuple(takewhile(bool, row)) for row in tokens[:, 1:].tolist()]
            text = Padded.of(sentences, tokens.device)
            logits = method.critic(text, blanked.source.ids, blanked.positive)
            totals[:, known - 1] += logits.sigmoid()
    totals[:, length] = totals[:, length - 1]
    return totals[:, : written.ids.shape[1]] / method.rollouts


@torch.no_grad()
def timed(rewards, folder: str, texts) -> tuple[float, float]:
    """The seconds for a batch, and the mean reward."""
    method, seconds, found = load_method(Run(folder)), 0.0, []
    for index, batch in enumerate(chunked(texts, _BATCH)):
        torch.manual_seed(index)
        blanked = method.blanked(batch, method.sorter(batch) <= 0)
        reading = method.read(blanked)
        written = Padded.of(method.samples(blanked, reading), method.device)
        start = time.perf_counter()
        found.append(rewards(method, blanked, reading, written)[written.real])
        seconds += time.perf_counter() - start
    return seconds / _BATCHES, float(torch.cat(found).mean())


def measure() -> list[Config]:
    table = []
    with tempfile.TemporaryDirectory() as folder:
        apart(train_briefly, folder)
        for data in ("yelp", "amazon"):
            rows = build_corpus(compose_config([f"data={data}_pool"])["data"]).test
            texts = [words(row.text) for row in subsample(rows, _BATCH * _BATCHES)]
            ((own, own_mean), peak), ((peer, peer_mean), _) = (
                apart(timed, way, folder, texts) for way in (ours, seqgan)
            )
            table.append(
                {
                    "sentences": data,
                    "ours, seconds a batch": round(own, 2),
                    "SeqGAN's form": round(peer, 1),
                    "ratio": f"{peer / own:.1f}x",
                    "our peak GB": round(peak, 1),
                    "mean rewards": f"{own_mean:.3f}, {peer_mean:.3f}",
                }
            )
    return table
