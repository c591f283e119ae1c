"""What every classifier shares: batches, the loss, and evaluation that counts each row once."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from pydantic import PositiveInt, StrictStr
from torch import Tensor

from sentilab.datamodules.examples import Example, Task
from sentilab.errors import UserError
from sentilab.lightning_modules.method import Method
from sentilab.networks.backbone import Backbone
from sentilab.networks.packing import Ids, Row
from sentilab.scoring.classification import classification_metrics

_NO_LABEL = -100


@dataclass(frozen=True)
class Batch:
    examples: Sequence[Example]
    rows: list[list[Row]]  # for each example, the inputs whose probabilities are averaged
    cut: list[bool]  # whether each text lost its end
    labels: Tensor

    def __len__(self) -> int:
        return len(self.examples)

    def to(self, device: torch.device, non_blocking: bool = True) -> Self:
        return replace(self, labels=self.labels.to(device, non_blocking=non_blocking))


class Classifier(Method):
    def __init__(
        self,
        task: Task,
        backbone: Backbone,
        *,
        label_words: dict[str, StrictStr],
        max_length: PositiveInt,
        **settings: Any,
    ) -> None:
        super().__init__(task, backbone, **settings)
        self.label_words = [label_words.get(label, label) for label in task.labels]
        self.max_length = max_length
        self._label_index = {label: index for index, label in enumerate(task.labels)}
        self._evaluated: list[tuple[Example, list[float], bool]] = []

    @abstractmethod
    def frames(self, example: Example) -> list[tuple[Ids, Row]]:
        """For each input made of this example, the tokens before its text and those after it."""

    @abstractmethod
    def score(self, rows: list[Row]) -> Tensor:
        """`[rows, labels]` logits."""

    def row(self, before: Ids, text: Ids, after: Row) -> Row:
        start = before + text
        return after._replace(ids=start + after.ids, answer=len(start) + after.answer)

    def collate(self, examples: Sequence[Example]) -> Batch:
        rows, cut = [], []
        texts = self.backbone.tokenizer.mid_sentence([example.text for example in examples])
        for example, text in zip(examples, texts, strict=True):
            framed = [(ends, self._room(*ends)) for ends in self.frames(example)]
            rows.append([self.row(before, text[:room], after) for (before, after), room in framed])
            cut.append(any(len(text) > room for _, room in framed))
        labels = [_NO_LABEL if e.label is None else self._label_index[e.label] for e in examples]
        return Batch(examples, rows, cut, torch.tensor(labels))

    def _room(self, before: Ids, after: Row) -> int:
        """How many tokens the text may have. Only the text is ever cut."""
        soft = sum(token < 0 for token in before)
        if soft + self.max_length > self.backbone.max_positions:
            raise UserError(
                f"model.max_length={self.max_length} and a soft prompt of {soft} exceed the "
                f"backbone's {self.backbone.max_positions} positions. Lower one of them."
            )
        fixed = len(before) - soft + len(after.ids)
        if fixed >= self.max_length:
            raise UserError(
                f"model.max_length={self.max_length} leaves no room for the text: "
                f"the prompt takes {fixed} tokens. Raise it."
            )
        return self.max_length - fixed

    def forward(self, batch: Batch) -> Tensor:
        """`[examples, labels]` log-probabilities."""
        log_probs = self.score([row for rows in batch.rows for row in rows]).float().log_softmax(-1)
        if len(log_probs) == len(batch):
            return log_probs
        groups = log_probs.split([len(rows) for rows in batch.rows])
        return torch.stack([group.logsumexp(0) for group in groups]).log_softmax(-1)

    def loss(self, batch: Batch) -> Tensor:
        return torch.nn.functional.nll_loss(self(batch), batch.labels)

    def validation_step(self, batch: Batch, index: int) -> None:
        self._evaluated += zip(batch.examples, self(batch).tolist(), batch.cut, strict=True)

    def test_step(self, batch: Batch, index: int) -> None:
        self.validation_step(batch, index)

    def on_validation_epoch_end(self) -> None:
        self._summarise("val")

    def on_test_epoch_end(self) -> None:
        self._summarise("test")

    def _summarise(self, split: str) -> None:
        parts: list[Any] = [self._evaluated] * self.trainer.world_size
        if self.trainer.world_size > 1:
            torch.distributed.all_gather_object(parts, self._evaluated)
        self._evaluated = []
        by_id = {result[0].id: result for part in parts for result in part}
        examples, scores, cut = zip(*(by_id[key] for key in sorted(by_id)), strict=True)
        log_probs = torch.tensor(scores)
        labels = torch.tensor([self._label_index[example.label] for example in examples])
        metrics = classification_metrics(log_probs, labels) | {"rows": len(cut), "cut": sum(cut)}
        self.metrics = {f"{split}/{name}": value for name, value in metrics.items()}
        self.log_dict({name: float(value) for name, value in self.metrics.items()})
        self.outputs = [
            {"id": e.id, "text": e.text, "label": e.label, "domain": e.domain} | self.describe(row)
            for e, row in zip(examples, log_probs, strict=True)
        ]

    def describe(self, log_probs: Tensor) -> dict[str, Any]:
        """One row's `[labels]` log-probabilities as its prediction and its scores by name."""
        return {
            "prediction": self.task.labels[int(log_probs.argmax())],
            "scores": dict(zip(self.task.labels, log_probs.exp().tolist(), strict=True)),
        }
