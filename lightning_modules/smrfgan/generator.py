"""Stage 4, first part: the generator learns Data-LSTM's transfers, starting from its weights."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import torch
from torch import Tensor

from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.sentences import Sentences
from sentilab.lightning_modules.smrfgan.data_lstm import DataLstm
from sentilab.lightning_modules.smrfgan.filling import Blanked, Filler
from sentilab.networks.decoding import limits_of
from sentilab.networks.memory_writer import Reading, Writing
from sentilab.networks.packing import Ids
from sentilab.networks.recurrent import Padded
from sentilab.networks.rollouts import sample
from sentilab.settings import ShareUnderOne
from sentilab.text.tokens import Words


class Transfers(NamedTuple):
    blanked: Blanked
    outputs: list[Ids]  # Data-LSTM's
    real: Tensor  # whether each counts as real data


class Generator(Filler):
    def __init__(
        self,
        task: Task,
        *,
        data_lstm: DataLstm,
        min_confidence: ShareUnderOne,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.data_lstm, self.min_confidence = data_lstm, min_confidence
        self.network = deepcopy(data_lstm.network).requires_grad_()

    @torch.no_grad()
    def transfers(self, texts: Sequence[Words]) -> Transfers:
        blanked = self.blanked(texts, self.sorter(texts) <= 0)
        outputs = self.data_lstm.likeliest(blanked)
        logits = self.sorter([*map(self.detector.vocabulary.words, outputs, texts, strict=True)])
        confidence = logits.where(blanked.positive, -logits).sigmoid()
        return Transfers(blanked, outputs, confidence >= self.min_confidence)

    @torch.no_grad()
    def samples(self, blanked: Blanked, reading: Reading) -> list[Ids]:
        return sample(Writing(self.network, reading), limits_of(blanked.rows, self.device))

    def imitation(self, transfers: Transfers, reading: Reading) -> Tensor:
        """The cross-entropy of the real transfers' tokens."""
        output = Padded.of(transfers.outputs, self.device)
        counts = output.at_real(transfers.real[:, None].expand_as(output.real))
        return -(self.log_probs(reading, output) * counts).sum() / counts.sum().clamp(min=1)

    def loss(self, batch: Sentences) -> Tensor:
        transfers = self.transfers(batch.texts)
        self.log("train/real_share", transfers.real.float().mean(), batch_size=len(batch))
        return self.imitation(transfers, self.read(transfers.blanked))
