"""What Data-LSTM and the generator share: both fill in what the detector has blanked."""

from collections.abc import Sequence
from itertools import compress
from typing import Any, NamedTuple

from torch import Tensor
from torch.nn import functional as F

from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.rewriter import Explained, Rewriter
from sentilab.lightning_modules.sentences import is_positive
from sentilab.lightning_modules.smrfgan.detector import Detector
from sentilab.lightning_modules.smrfgan.sorter import Sorter
from sentilab.networks.decoding import greedy
from sentilab.networks.memory_writer import MemoryWriter, Reading, Writing
from sentilab.networks.packing import Ids
from sentilab.networks.recurrent import Padded
from sentilab.text.tokens import Words


class Blanked(NamedTuple):
    """Sources, and the polarity to write them in."""

    rows: list[Ids]
    source: Padded
    emotional: Tensor
    positive: Tensor


class Filler(Rewriter):
    explains = True
    network: MemoryWriter

    def __init__(self, task: Task, *, sorter: Sorter, detector: Detector, **settings: Any) -> None:
        super().__init__(task, **settings)
        self.sorter, self.detector = sorter, detector

    def blanked(self, texts: Sequence[Words], positive: Tensor) -> Blanked:
        rows = list(map(self.detector.vocabulary.ids, texts))
        source = Padded.of(rows, self.device)
        return Blanked(rows, source, self.detector.emotional(source), positive)

    def read(self, blanked: Blanked, write: bool = False) -> Reading:
        self.network.known_words = len(self.detector.vocabulary)
        return self.network.read(blanked.source, blanked.emotional, blanked.positive, write)

    def log_probs(self, reading: Reading, output: Padded) -> Tensor:
        """Of the output's real tokens, row after row."""
        logits = self.network(reading, output)
        return -F.cross_entropy(logits, output.at_real(output.ids), reduction="none")

    def likeliest(self, blanked: Blanked) -> list[Ids]:
        return greedy(Writing(self.network, self.read(blanked)), blanked.rows, self.device)

    def transfer(self, sentences: Sequence[Words], targets: Sequence[str]) -> list[Explained]:
        blanked = self.blanked(sentences, is_positive(targets, self.device))
        written = self.likeliest(blanked)
        outputs = map(self.detector.vocabulary.words, written, sentences, strict=True)
        marked = map(compress, sentences, blanked.emotional.tolist(), strict=True)
        return [
            Explained(output, {"emotional": list(own)})
            for output, own in zip(outputs, marked, strict=True)
        ]
