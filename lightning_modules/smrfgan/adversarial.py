"""Stage 4, last part: the generator and the discriminator train against each other."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import torch
from more_itertools import constrained_batches
from pydantic import NonNegativeFloat, PositiveInt
from torch import Tensor

from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.sentences import Sentences
from sentilab.lightning_modules.smrfgan.discriminator import Discriminator, told_apart
from sentilab.lightning_modules.smrfgan.filling import Blanked
from sentilab.lightning_modules.smrfgan.generator import Generator
from sentilab.networks.decoding import limits_of
from sentilab.networks.memory_writer import Reading, Writing
from sentilab.networks.packing import Ids
from sentilab.networks.recurrent import Padded
from sentilab.networks.rollouts import policy_loss, rewards

# Rollouts cost the square of a sentence's length. A step takes as many sentences as cost no more
# than one of this length for each row, which bounds its time and memory on long reviews.
_USUAL_WORDS = 16


class Adversarial(Generator):
    """Each step updates both. The generator also goes on imitating, as a guard against drift."""

    def __init__(
        self,
        task: Task,
        *,
        generator: Generator,
        discriminator: Discriminator,
        rollouts: PositiveInt,
        constant_reward: bool,
        imitation_weight: NonNegativeFloat,
        **settings: Any,
    ) -> None:
        super().__init__(task, min_confidence=generator.min_confidence, **settings)
        self.network.load_state_dict(generator.network.state_dict())
        self.critic = deepcopy(discriminator.network).requires_grad_()
        self.critic_settings = {"lr": discriminator.lr, "weight_decay": discriminator.weight_decay}
        self.rollouts, self.constant_reward = rollouts, constant_reward
        self.imitation_weight = imitation_weight

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [
            {"params": list(self.network.parameters())},
            {"params": list(self.critic.parameters()), **self.critic_settings},
        ]

    def loss(self, batch: Sentences) -> Tensor:
        budget = len(batch) * _USUAL_WORDS**2
        texts = next(constrained_batches(batch.texts, budget, None, lambda t: len(t) ** 2, False))
        transfers = self.transfers(texts)
        reading = self.read(transfers.blanked)
        samples = self.samples(transfers.blanked, reading)
        written = Padded.of(samples, self.device)
        values = self.values(transfers.blanked, reading, written)
        guesses = told_apart(self.critic.train(), transfers, samples)
        imitation = self.imitation(transfers, reading)
        scores = {
            "train/reward": values[:, 0].mean(),
            "train/discriminator_accuracy": guesses.hits.float().mean(),
            "train/imitation_loss": imitation,
        }
        self.log_dict(scores, batch_size=len(batch))
        policy = policy_loss(self.log_probs(reading, written), values, written)
        return policy + self.imitation_weight * imitation + guesses.loss

    @torch.no_grad()
    def values(self, blanked: Blanked, reading: Reading, written: Padded) -> Tensor:
        if self.constant_reward:
            return torch.ones(len(written.ids), written.ids.shape[1] + 1, device=self.device)

        def judge(sentences: Sequence[Ids], rows: Tensor) -> Tensor:
            text = Padded.of(sentences, self.device)
            return self.critic(text, blanked.source.ids[rows], blanked.positive[rows]).sigmoid()

        self.critic.eval()
        limits = limits_of(blanked.rows, self.device)
        return rewards(Writing(self.network, reading), limits, written, judge, self.rollouts)
