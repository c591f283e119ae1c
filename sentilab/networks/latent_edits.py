"""The latent's classifier, and the two ways to move a latent along its gradient."""

import math
from itertools import pairwise
from typing import NamedTuple

import torch
from torch import Tensor, nn

from sentilab.networks.autoencoder import centred

_HIDDEN = (100, 50)
_LEAK = 0.2
_WEIGHTS, _STEPS, _DECAY = 6, 5, 0.9  # of FGIM
_NEAR_ENOUGH = 1e-3


class Edited(NamedTuple):
    latents: Tensor
    weights: Tensor  # of each row's first step


class LatentClassifier(nn.Module):
    """Gives the logit of `positive`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.hidden = nn.ModuleList(nn.Linear(*sizes) for sizes in pairwise((width, *_HIDDEN)))
        self.output = nn.Linear(_HIDDEN[-1], 1)

    def forward(self, latents: Tensor) -> Tensor:
        return self.output(self._states(latents)[-1])[..., 0].float()

    def error(self, latents: Tensor, targets: Tensor) -> Tensor:
        return self(latents).sigmoid() - targets

    def reaches(self, latents: Tensor, targets: Tensor) -> Tensor:
        return self.error(latents, targets).abs() < _NEAR_ENOUGH

    def gradient(self, latents: Tensor, targets: Tensor) -> Tensor:
        """Of each row's own cross-entropy. Written out, since prediction turns autograd off."""
        gradient = self.error(latents, targets)[..., None] * self.output.weight
        weights = [layer.get_parameter("weight") for layer in self.hidden]
        for weight, states in zip(weights[::-1], self._states(latents)[::-1], strict=True):
            gradient = (gradient * torch.where(states > 0, 1, _LEAK)) @ weight
        return centred(gradient.float())

    def _states(self, latents: Tensor) -> list[Tensor]:
        states = [centred(latents)]
        for layer in self.hidden:
            states.append(nn.functional.leaky_relu(layer(states[-1]), _LEAK))
        return states[1:]


def fgim(classifier: LatentClassifier, latents: Tensor, targets: Tensor, strength: float) -> Edited:
    """Tries six weights up to `strength` at once. The least that succeeds wins, else the last."""
    weights = torch.arange(1, _WEIGHTS + 1, device=latents.device) * strength / _WEIGHTS
    moved = latents.expand(_WEIGHTS, -1, -1)
    done = torch.zeros(moved.shape[:2], dtype=torch.bool, device=latents.device)
    for step in range(_STEPS):
        sizes = weights[:, None] * _DECAY**step * ~done
        moved = moved - sizes[..., None] * classifier.gradient(moved, targets)
        done = classifier.reaches(moved, targets)
    done[-1] = True
    first = done.byte().argmax(0)
    return Edited(moved[first, torch.arange(len(latents))], weights[first])


def salient(
    classifier: LatentClassifier, latents: Tensor, targets: Tensor, strength: float, mu: float
) -> Edited:
    """One step, along the share `mu` of the gradient's entries that are largest."""
    gradient = classifier.gradient(latents, targets)
    step = strength * (1 + gradient.abs().softmax(-1)) * gradient
    largest = step.abs().topk(math.ceil(mu * step.shape[-1])).indices
    moved = latents.scatter_add(-1, largest, -step.gather(-1, largest))
    return Edited(moved, torch.full_like(targets, strength))
