"""An optimiser for soft prompts, whose gradients lie mostly along a few directions."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

_STEPS_PER_BASIS = 20
_COVARIANCE_DECAY = 0.99


class Soap(torch.optim.Optimizer):
    """AdamW in the eigenbasis of the gradient's covariance: one-sided SOAP (Vyas et al. 2024).

    A parameter is `[..., prompts, positions, width]`, with one basis over `width` for each index of
    its leading dimensions.
    """

    def __init__(
        self,
        params: Iterable[Any],
        lr: float,
        weight_decay: float = 0.0,
        betas: tuple[float, float] = (0.9, 0.99),
        eps: float = 1e-8,
    ) -> None:
        defaults = {"lr": lr, "weight_decay": weight_decay, "betas": betas, "eps": eps}
        super().__init__(params, defaults)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        loss = closure() if closure else None
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is not None and weight.numel():
                    direction = self._direction(weight.grad, self.state[weight], group)
                    weight.data.mul_(1 - group["lr"] * group["weight_decay"])
                    weight.data.sub_(direction.view_as(weight), alpha=group["lr"])
        return loss

    @staticmethod
    def _direction(gradient: Tensor, state: dict[str, Any], group: dict[str, Any]) -> Tensor:
        gradient = gradient.flatten(-3, -2)
        outer = gradient.mT @ gradient
        if not state:
            state["step"] = 0
            state["covariance"] = torch.zeros_like(outer)
            state["mean"], state["square"] = torch.zeros_like(gradient), torch.zeros_like(gradient)
        state["covariance"].lerp_(outer, 1 - _COVARIANCE_DECAY)
        if state["step"] % _STEPS_PER_BASIS == 0:
            # Sorted by eigenvalue, so `square` still describes directions of about the same size.
            state["basis"] = torch.linalg.eigh(state["covariance"]).eigenvectors
        state["step"] += 1

        basis, (beta1, beta2) = state["basis"], group["betas"]
        mean = state["mean"].lerp_(gradient, 1 - beta1) / (1 - beta1 ** state["step"])
        square = state["square"].lerp_((gradient @ basis) ** 2, 1 - beta2)
        spread = (square / (1 - beta2 ** state["step"])).sqrt() + group["eps"]
        return ((mean @ basis) / spread).clamp(-1, 1) @ basis.mT
