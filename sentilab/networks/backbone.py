"""What a prompt method needs from a pretrained language model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
lazy from transformers import PreTrainedTokenizerBase

from sentilab.networks.attention import PrefixStates
from sentilab.networks.dropout import replace_dropout
from sentilab.networks.linear import replace_linears
from sentilab.networks.packing import Ids, Row
from sentilab.networks.soft_prompt import SoftPrompts
from sentilab.networks.tokenizing import PlainTokenizer
from sentilab.networks.verbalizer import LabelWords


class Backbone(nn.Module, ABC):
    """A transformers model, run by our own forward pass over packed rows."""

    opening: Ids  # the tokens that begin every input
    max_positions: float

    def __init__(self, model: Any, tokenizer: PreTrainedTokenizerBase) -> None:
        super().__init__()
        self.model = model
        replace_dropout(model)
        for stack in self.stacks():
            replace_linears(stack)
        self.tokenizer = PlainTokenizer(tokenizer)
        self.width: int = model.config.hidden_size
        self.depth: int = model.config.num_hidden_layers
        self.train(model.training)

    @abstractmethod
    def label_words(self, words: Sequence[str]) -> LabelWords: ...

    @abstractmethod
    def closing(self, cue: str, words: LabelWords) -> Row:
        """The tokens that follow the text, and where among them the answer is read."""

    @abstractmethod
    def pair_closing(self, aspect: str) -> Row:
        """The tokens that follow a text, to ask about one aspect of it without a prompt."""

    @abstractmethod
    def forward(
        self,
        rows: Sequence[Row],
        words: LabelWords,
        soft: SoftPrompts | None = None,
        prefixes: PrefixStates | None = None,
    ) -> Tensor:
        """`[rows, words]` scores. Prefixes are read from `prefixes`, and added where missing."""

    @abstractmethod
    def stacks(self) -> list[nn.Module]:
        """The Transformer layers, without the embeddings and the output head."""

    def random_embeddings(self, count: int) -> Tensor:
        """`[count, width]`: random words, which have the scale that the first layer expects."""
        table = self.model.get_input_embeddings().weight
        return table[torch.randint(min(len(table), len(self.tokenizer.pretrained)), (count,))]

    def cast_layers(self, dtype: torch.dtype) -> None:
        """Convert frozen weights once, where autocast would convert them at every step."""
        for stack in self.stacks():
            for module in stack.modules():
                if isinstance(module, nn.Linear):
                    module.to(dtype)

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokenizer.pretrained.save_pretrained(folder)
