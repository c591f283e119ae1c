"""Trainable prompt vectors."""

import torch
from torch import Tensor, nn

from sentilab.networks.packing import Ids, Packed


class SoftPrompts(nn.Module):
    """`count` prompts that all start as `initial`, `[length, width]`.

    With a `deep_length`, each also has trainable offsets before every layer but the first: one for
    the answer's position, then one for each of its first `deep_length` positions. They start at 0.
    """

    def __init__(self, initial: Tensor, count: int, layers: int, deep_length: int = 0) -> None:
        super().__init__()
        self.length, width = initial.shape
        self.vectors = nn.Parameter(initial.detach().repeat(count, 1, 1))
        shape = (layers - 1, count, 1 + min(deep_length, self.length), width)
        self.offsets = nn.Parameter(torch.zeros(shape)) if deep_length else None

    def ids(self, prompt: int) -> Ids:
        return tuple(~(prompt * self.length + position) for position in range(self.length))

    @torch.no_grad()
    def start_from(self, vectors: Tensor, offsets: Tensor | None) -> None:
        """Set every prompt to the mean of another model's prompts."""
        self.vectors.copy_(vectors.mean(0))
        if self.offsets is not None and offsets is not None:
            shared = min(offsets.shape[2], self.offsets.shape[2])
            self.offsets[:, :, :shared] = offsets[:, :, :shared].mean(1, keepdim=True)

    def insert(self, embeddings: Tensor, packed: Packed) -> Tensor:
        """Put the vectors in their places among `[tokens, width]` word embeddings."""
        vectors = self.vectors.flatten(0, 1).index_select(0, packed.soft_index)
        return embeddings.index_copy(0, packed.soft_at, vectors.to(embeddings.dtype))

    def shift(self, states: Tensor, packed: Packed, layer: int) -> Tensor:
        """Add the offsets to the `[tokens, width]` input of `layer`."""
        if self.offsets is None or layer == 0:
            return states
        answer, deep = self.offsets[layer - 1, :, 0], self.offsets[layer - 1, :, 1:]
        padded = nn.functional.pad(deep, (0, 0, 0, self.length - deep.shape[1])).flatten(0, 1)
        offsets = torch.cat(
            [answer.index_select(0, packed.prompts), padded.index_select(0, packed.soft_index)]
        )
        places = torch.cat([packed.answer_at, packed.soft_at])
        return states.index_add(0, places, offsets.to(states.dtype))
