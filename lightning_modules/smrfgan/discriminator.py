"""Stage 4, second part: a CNN learns to tell Data-LSTM's transfers from the generator's samples."""

from collections.abc import Sequence
from typing import Annotated, Any

import torch
from pydantic import Field, PositiveInt

from sentilab.datamodules.examples import Example, Task
from sentilab.lightning_modules.sentences import Sentences
from sentilab.lightning_modules.smrfgan.binary import Binary, Guesses
from sentilab.lightning_modules.smrfgan.data_lstm import DataLstm
from sentilab.lightning_modules.smrfgan.detector import Detector
from sentilab.lightning_modules.smrfgan.generator import Generator, Transfers
from sentilab.lightning_modules.smrfgan.sorter import Sorter
from sentilab.networks.convolution import TransferCnn
from sentilab.networks.packing import Ids
from sentilab.networks.recurrent import Padded
from sentilab.settings import ShareUnderOne


class Discriminator(Binary):
    def __init__(
        self,
        task: Task,
        *,
        sorter: Sorter,
        detector: Detector,
        data_lstm: DataLstm,
        generator: Generator,
        embedding: PositiveInt,
        widths: Annotated[list[PositiveInt], Field(min_length=1)],
        filters: PositiveInt,
        dropout: ShareUnderOne,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.generator = generator
        words = detector.words.num_embeddings
        self.network = TransferCnn(words, embedding, widths, filters, dropout)

    def collate(self, examples: Sequence[Example]) -> Sentences:
        return self.generator.collate(examples)

    def guesses(self, batch: Sentences) -> Guesses:
        transfers = self.generator.transfers(batch.texts)
        samples = self.generator.samples(transfers.blanked, self.generator.read(transfers.blanked))
        guesses = told_apart(self.network, transfers, samples)
        return guesses._replace(rows=[batch.sentences[row].row for row in guesses.rows])


def told_apart(network: TransferCnn, transfers: Transfers, samples: list[Ids]) -> Guesses:
    """Its guesses about the samples and the real transfers. `rows` are their sources."""
    blanked, real = transfers.blanked, transfers.real.nonzero()[:, 0].tolist()
    rows, device = [*range(len(samples)), *real], transfers.real.device
    texts = Padded.of(samples + [transfers.outputs[row] for row in real], device)
    logits = network(texts, blanked.source.ids[rows], blanked.positive[rows])
    return Guesses(logits, torch.arange(len(rows), device=device) >= len(samples), rows)
