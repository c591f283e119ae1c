"""What every classifier shares: batches, the loss, and its scores."""

import math
import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple, Self

import torch
from pydantic import PositiveInt, StrictStr
from torch import Tensor

from sentilab.datamodules.batching import by_length
from sentilab.datamodules.examples import Example, Task
from sentilab.datamodules.labels import words_by_label
from sentilab.errors import UserError
from sentilab.lightning_modules.pretrained import Pretrained
from sentilab.networks.backbone import Backbone
from sentilab.networks.packing import Ids, Row
from sentilab.networks.sending import sent
from sentilab.scoring.calibration import best_temperature
from sentilab.scoring.classification import (
    accuracy_metrics,
    classification_metrics,
    confusion,
    majority_metrics,
)

_NO_LABEL = -100
_SELECTION_BATCH = 16


@dataclass(frozen=True)
class Batch:
    examples: Sequence[Example]
    rows: list[list[Row]]  # for each example, the inputs whose probabilities are averaged
    cut: list[bool]  # whether each text was too long
    labels: Tensor

    def __len__(self) -> int:
        return len(self.examples)

    @property
    def inputs(self) -> list[Row]:
        return [row for rows in self.rows for row in rows]

    def pooled(self, logits: Tensor) -> Tensor:
        """`[inputs, n]` logits to `[examples, n]`: the log of each example's mean probabilities."""
        log_probs = logits.float().log_softmax(-1)
        if len(log_probs) == len(self):
            return log_probs
        groups = log_probs.split([len(rows) for rows in self.rows])
        return torch.stack([group.logsumexp(0) for group in groups]).log_softmax(-1)

    def to(self, device: torch.device, **options: Any) -> Self:
        return replace(self, labels=sent(self.labels, device))


class Answer(NamedTuple):
    example: Example
    log_probs: list[float]  # of the task's labels
    cut: bool
    words: tuple[str, ...] = ()  # the likeliest label words, where a label has several


class Classifier(Pretrained):
    names_words = False  # whether its answers have `words`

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
        self._given_words = label_words
        self.label_words: dict[str, Any] = {}  # by label, in the methods that answer with words
        self.max_length = max_length
        self._label_index = {label: index for index, label in enumerate(task.labels)}

    def name_labels(self) -> list[Any]:
        self.label_words = words_by_label(self.task.labels, self._given_words)
        return list(self.label_words.values())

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
            frames = self.frames(example)
            parts = [self._part(example, text, self._room(example, *frame)) for frame in frames]
            rows.append([self.row(b, part, a) for (b, a), part in zip(frames, parts, strict=True)])
            cut.append(any(len(part) < len(text) for part in parts))
        labels = [_NO_LABEL if e.label is None else self._label_index[e.label] for e in examples]
        return Batch(examples, rows, cut, torch.tensor(labels))

    def _part(self, example: Example, text: Ids, room: int) -> Ids:
        """What is kept of a long text: its start, or what stands around its aspect."""
        if len(text) <= room or example.aspect is None:
            return text[:room]
        at = example.aspect_at
        if at is None:
            found = re.search(re.escape(example.aspect), example.text, re.IGNORECASE)
            at = found.start() if found else 0
        lead, aspect = self.backbone.tokenizer.mid_sentence(
            [example.text[:at].rstrip(), example.aspect]
        )
        start = max(0, min(len(lead) - (room - len(aspect)) // 2, len(text) - room))
        return text[start : start + room]

    def _room(self, example: Example, before: Ids, after: Row) -> int:
        """How many tokens the text may have. Only the text is ever cut."""
        soft = sum(token < 0 for token in before)
        if soft + self.max_length > self.backbone.max_positions:
            raise UserError(
                f"model.max_length={self.max_length} and a soft prompt of {soft} exceed the "
                f"backbone's {self.backbone.max_positions} positions. Lower one of them."
            )
        fixed = len(before) - soft + len(after.ids)
        if fixed >= self.max_length:
            aspect = f" for the aspect {example.aspect[:40]!r}" if example.aspect else ""
            raise UserError(
                f"model.max_length={self.max_length} leaves no room for the text: "
                f"the prompt{aspect} takes {fixed} tokens. Raise it."
            )
        return self.max_length - fixed

    def forward(self, batch: Batch) -> Tensor:
        """`[examples, labels]` log-probabilities."""
        return batch.pooled(self.score(batch.inputs))

    def loss(self, batch: Batch) -> Tensor:
        return torch.nn.functional.nll_loss(self(batch), batch.labels)

    def answers(self, batch: Batch) -> list[Answer]:
        log_probs = self.calibrated(self(batch)).tolist()
        return list(map(Answer, batch.examples, log_probs, batch.cut, strict=True))

    def calibrated(self, log_probs: Tensor) -> Tensor:
        return (log_probs / self.choices.get("temperature", 1.0)).log_softmax(-1)

    def keep_from_validation(self, metrics: Mapping[str, float]) -> None:
        self.choices["temperature"] = metrics["val/temperature"]

    def merit(self, choices: dict[str, Any], rows: Sequence[Example]) -> tuple[float, float]:
        """The accuracy on `rows` under these choices, and minus the loss, to break ties."""
        self.choices = choices
        batches = [self.collate(batch) for batch in by_length(rows, _SELECTION_BATCH)]
        log_probs = torch.cat([self(batch) for batch in batches]).cpu()
        metrics = classification_metrics(log_probs, torch.cat([batch.labels for batch in batches]))
        return metrics["accuracy"], -metrics["loss"]

    def summarise(self, answers: list[Answer], split: str) -> dict[str, float]:
        examples = [answer.example for answer in answers]
        log_probs = torch.tensor([answer.log_probs for answer in answers])
        labels = torch.tensor([self._label_index[str(example.label)] for example in examples])
        metrics = classification_metrics(log_probs, labels)
        metrics |= majority_metrics(labels, len(self.task.labels))
        if split == "val":
            metrics["temperature"] = best_temperature(log_probs, labels)
        metrics["cut"] = sum(answer.cut for answer in answers)
        for prefix, rows in _subsets(examples).items():
            scores = accuracy_metrics(log_probs[rows], labels[rows])
            metrics |= {prefix + name: value for name, value in scores.items()}
        self.confusion = {
            label: dict(zip(self.task.labels, counts, strict=True))
            for label, counts in zip(self.task.labels, confusion(log_probs, labels), strict=True)
        }
        return metrics

    def output(self, answer: Answer) -> dict[str, Any]:
        fields = asdict(answer.example).items()
        return {key: value for key, value in fields if value is not None} | self.describe(answer)

    def describe(self, answer: Answer) -> dict[str, Any]:
        """The prediction, and the scores by name."""
        scores = dict(zip(self.task.labels, map(math.exp, answer.log_probs), strict=True))
        words = {"words": answer.words} if answer.words else {}
        return {"prediction": max(scores, key=scores.__getitem__), "scores": scores, **words}


def _subsets(examples: Sequence[Example]) -> dict[str, list[int]]:
    """The rows that are also scored apart, under the prefix of their scores' names."""
    by_domain = len({example.domain for example in examples}) > 1
    subsets = defaultdict(list)
    for index, example in enumerate(examples):
        kinds = [""]
        if example.implicit is not None:
            kinds.append("implicit_" if example.implicit else "explicit_")
        for domain in ["", f"{example.domain}/"] if by_domain else [""]:
            for kind in kinds:
                subsets[domain + kind].append(index)
    return dict(sorted(subsets.items(), key=lambda item: ("/" in item[0], item[0])))
