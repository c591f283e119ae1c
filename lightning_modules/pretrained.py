"""What the methods on a pretrained backbone share."""

from typing import Any, Self

import torch

from sentilab.datamodules.examples import Task
from sentilab.lightning_modules.method import Method
from sentilab.networks.backbone import Backbone


class Pretrained(Method):
    def __init__(
        self, task: Task, backbone: Backbone, *, train_backbone: bool, **settings: Any
    ) -> None:
        super().__init__(task, **settings)
        self.backbone = backbone.requires_grad_(train_backbone)
        self.train_backbone = train_backbone

    def train(self, mode: bool = True) -> Self:
        """A frozen backbone never uses dropout: it has nothing to regularise, and takes time."""
        super().train(mode)
        self.backbone.train(mode and self.train_backbone)
        return self

    def use_precision(self, precision: str) -> None:
        if precision == "bf16-mixed" and not self.train_backbone:
            self.backbone.cast_layers(torch.bfloat16)
