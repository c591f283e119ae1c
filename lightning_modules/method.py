"""What every method shares: its optimiser, its evaluation, and which weights it saves."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from pydantic import NonNegativeFloat, PositiveFloat
from pytorch_lightning import LightningModule
from torch import Tensor, nn

from sentilab.datamodules.corpus import Corpus
from sentilab.datamodules.examples import Example, Task
from sentilab.settings import Share


class Method(LightningModule, ABC):
    batches_by_domain = False  # whether a training batch should hold one domain only
    aspects: bool | None = None  # whether the data must have aspects, or must not; None: either
    language: str | None = None  # the only one that it works in; None: any
    dials: tuple[str, ...] = ()  # the settings that can be changed after training

    def __init__(
        self,
        task: Task,
        *,
        lr: PositiveFloat = 1e-3,
        warmup: Share = 0.0,
        weight_decay: NonNegativeFloat = 0.0,
        choices: dict[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self.task = task
        self.lr = lr
        self.warmup = warmup
        self.weight_decay = weight_decay
        self.choices = choices or {}  # what was chosen on validation data, as JSON values
        self.outputs: list[dict[str, Any]] = []  # the last evaluation's, one for each row
        self.metrics: dict[str, float] = {}  # likewise
        self.confusion: dict[str, dict[str, int]] = {}  # likewise, by label and then prediction
        self._evaluated: list[Any] = []
        self.strict_loading = False  # checkpoints leave frozen weights out

    @property
    def corpus(self) -> Corpus:
        """Only while a trainer runs."""
        return self.trainer.datamodule.corpus  # type: ignore[attr-defined]

    @abstractmethod
    def collate(self, examples: Sequence[Example]) -> Any:
        """The one path from text to model input. The result has a length and `.to(device)`."""

    def loss(self, batch: Any) -> Tensor:
        """Only a method without trained weights does without."""
        raise NotImplementedError

    @abstractmethod
    def answers(self, batch: Any) -> list[Any]:
        """One for each of the batch's rows, which it holds as `.example`."""

    @abstractmethod
    def summarise(self, answers: list[Any], split: str) -> dict[str, float]:
        """The scores of all of a split's answers."""

    @abstractmethod
    def output(self, answer: Any) -> dict[str, Any]:
        """The answer's row of `predictions.jsonl`."""

    def choose(self, corpus: Corpus) -> dict[str, Any]:
        """Whatever has to be settled on validation data before training."""
        return {}

    def keep_from_validation(self, metrics: Mapping[str, float]) -> None:
        """Add to `choices` what the selected weights' validation found, before they are saved."""

    def start_from(self, weights: Mapping[str, Tensor]) -> None:
        """Take what is of use from a generalist's weights, other than its backbone."""

    def save_files(self, folder: Path) -> None:
        """Write to the run's folder whatever the method needs beside its weights and `choices`."""

    def load_files(self, folder: Path) -> None:
        """Read back what `save_files` wrote."""

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: p.detach() for name, p in self.named_parameters() if p.requires_grad}

    def parameter_groups(self) -> list[dict[str, Any]]:
        trained: list[nn.Parameter] = [p for p in self.parameters() if p.requires_grad]
        return [
            {"params": [p for p in trained if p.ndim > 1]},
            {"params": [p for p in trained if p.ndim <= 1], "weight_decay": 0.0},
        ]

    def optimizer(self) -> torch.optim.Optimizer:
        groups = self.parameter_groups()
        return torch.optim.AdamW(groups, self.lr, weight_decay=self.weight_decay, fused=True)

    def configure_optimizers(self) -> Any:
        optimizer = self.optimizer()
        steps = self.trainer.estimated_stepping_batches
        rising = round(self.warmup * steps)

        def rise_then_fall(step: int) -> float:
            return (step + 1) / rising if step < rising else (steps - step) / max(1, steps - rising)

        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, rise_then_fall)
        return [optimizer], [{"scheduler": schedule, "interval": "step"}]

    def configure_gradient_clipping(
        self, optimizer: Any, gradient_clip_val: float | None = None, *args: Any, **kwargs: Any
    ) -> None:
        # Lightning refuses to clip for a fused optimiser, though bfloat16 scales no gradients.
        if gradient_clip_val:
            weights = [weight for group in optimizer.param_groups for weight in group["params"]]
            nn.utils.clip_grad_norm_(weights, gradient_clip_val, foreach=True)

    def use_precision(self, precision: str) -> None:
        """Store frozen weights in the trainer's precision, where that is faster."""

    def on_validation_start(self) -> None:
        if not self.trained_weights():  # then nothing was fitted
            self._settle()

    def on_fit_start(self) -> None:
        self._settle()
        self.train()  # pretrained models load in evaluation mode, and Lightning leaves them so
        self._seed = torch.initial_seed()

    def _settle(self) -> None:
        self.use_precision(str(self.trainer.precision))
        if not self.choices:
            self.eval()
            with torch.no_grad(), self.trainer.precision_plugin.forward_context():
                chosen = self.choose(self.corpus)
            self.choices = self.trainer.strategy.broadcast(chosen)

    def training_step(self, batch: Any, index: int) -> Tensor:
        # Dropout depends on the step alone, so that a resumed run ends as an unbroken one.
        step = (self._seed, self.current_epoch, index, self.global_rank)
        torch.manual_seed(hash(step) % 2**32)
        loss = self.loss(batch)
        self.log("train/loss", loss, batch_size=len(batch))
        return loss

    def validation_step(self, batch: Any, index: int) -> None:
        self._evaluated += self.answers(batch)

    def test_step(self, batch: Any, index: int) -> None:
        self.validation_step(batch, index)

    def on_validation_epoch_end(self) -> None:
        self._end_evaluation("val")

    def on_test_epoch_end(self) -> None:
        self._end_evaluation("test")

    def _end_evaluation(self, split: str) -> None:
        """Each row counts once, though a process that runs short repeats some."""
        parts: list[Any] = [self._evaluated] * self.trainer.world_size
        if self.trainer.world_size > 1:
            torch.distributed.all_gather_object(parts, self._evaluated)
        self._evaluated = []
        by_id = {answer.example.id: answer for part in parts for answer in part}
        answers = [by_id[key] for key in sorted(by_id)]
        metrics = self.summarise(answers, split)
        self.metrics = {f"{split}/{name}": value for name, value in metrics.items()}
        self.log_dict({name: float(value) for name, value in self.metrics.items()})
        self.outputs = list(map(self.output, answers))

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        checkpoint["state_dict"] = self.trained_weights()
        checkpoint["choices"] = self.choices

    def on_load_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        self.choices = checkpoint["choices"]
