"""SMRFGAN's adversarial step, on our own networks, with SeqGAN's way of getting the rewards."""

import time
from functools import partial
from itertools import takewhile

import torch

from benchmarks.peers.usual import training_rows
from sentilab.assembly import load_method
from sentilab.datamodules.batching import shuffled
from sentilab.networks.decoding import MORE_THAN_SOURCE
from sentilab.networks.recurrent import Padded
from sentilab.runs import Run


class SeqGan:
    def __init__(self, run: Run) -> None:
        self.run, self.method = run, load_method(run).train()
        self.method.values = partial(_values, self.method)
        self.method.log_dict = lambda *args, **options: None

    def training_rate(self, tuned: bool) -> float | None:
        """Of the step that ours took. It has no tuned form."""
        if tuned:
            return None
        size, optimizer = self.run.config["data"]["batch_size"], self.method.optimizer()
        rows, *_ = shuffled(training_rows(self.run), size, False, f"{self.run.config['seed']}/0")
        start = time.perf_counter()
        self.method.loss(self.method.collate(rows)).backward()
        optimizer.step()
        return len(rows) / (time.perf_counter() - start)


@torch.no_grad()
def _values(method, blanked, reading, written):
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
    return torch.nn.functional.pad(totals[:, : written.ids.shape[1]], (1, 0)) / method.rollouts
