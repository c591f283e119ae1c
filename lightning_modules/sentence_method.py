"""What rewriters and their stages share: they read a text a sentence at a time."""

from collections.abc import Sequence

import torch
from torch import Tensor

from sentilab.datamodules.examples import Example
from sentilab.lightning_modules.method import Method
from sentilab.lightning_modules.sentences import Sentences


class SentenceMethod(Method):
    """Its `loss` gets only the batches that have a sentence."""

    max_tokens: int  # a longer sentence is split

    def collate(self, examples: Sequence[Example]) -> Sentences:
        return Sentences.split(examples, self.max_tokens, self.task.language)

    def training_step(self, batch: Sentences, index: int) -> Tensor:
        if batch.sentences:
            return super().training_step(batch, index)
        # Every weight takes part, or DDP would wait.
        return 0 * torch.stack([weight.sum() for weight in self.parameters()]).sum()
