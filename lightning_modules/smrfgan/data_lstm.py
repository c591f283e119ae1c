"""Stage 3: Data-LSTM. It rebuilds a sentence from its own memory, and transfers by the other."""

from collections.abc import Sequence
from typing import Any

from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor

from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.rewriter import Explained, Rewriter
from sentilab.lightning_modules.sentences import Sentences
from sentilab.lightning_modules.smrfgan.detector import Detector
from sentilab.lightning_modules.smrfgan.filling import Filler
from sentilab.lightning_modules.smrfgan.sorter import Sorter
from sentilab.networks.memory_writer import MemoryWriter
from sentilab.settings import EvenInt
from sentilab.text.tokens import Words


class DataLstm(Filler):
    def __init__(
        self,
        task: Task,
        *,
        embedding: PositiveInt,
        width: EvenInt,
        slots: NonNegativeInt,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.network = MemoryWriter(self.detector.words.num_embeddings, embedding, width, slots)

    def loss(self, batch: Sentences) -> Tensor:
        blanked = self.blanked(batch.texts, self.sorter(batch.texts) > 0)
        return -self.log_probs(self.read(blanked, write=True), blanked.source).mean()


class DataLstmAlone(Rewriter):
    """Tests the stage as it is, so that it and `smrfgan` share one training."""

    explains = True

    def __init__(
        self,
        task: Task,
        *,
        sorter: Sorter,
        detector: Detector,
        data_lstm: DataLstm,
        **settings: Any,
    ) -> None:
        super().__init__(task, **settings)
        self.data_lstm = data_lstm

    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> list[Explained]:
        return self.data_lstm.transfer(sentences, targets)
