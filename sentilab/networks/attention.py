"""Self-attention over packed rows that may share a prefix."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext

import torch
from torch import Tensor
from torch.nn import functional as F
from torch.nn.attention import SDPBackend, sdpa_kernel

from sentilab.networks.dropout import dropout
from sentilab.networks.packing import Block, Ids, Packed

# For each prefix, the tensors that its rows read, by name. Whoever keeps this between batches must
# drop it when a weight changes.
PrefixStates = dict[Ids, dict[str, Tensor]]

# Not cuDNN's, which plans anew for every shape. Nearly every batch has a shape of its own.
KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


def with_prefixes(
    flat: Tensor, packed: Packed, prefixes: PrefixStates, name: str
) -> Iterator[Tensor]:
    """`[tokens, width]` to one `[rows, prefix + row length, width]` for each block.

    A block that is a prefix is recorded in `prefixes`, for the blocks that come after it.
    """
    parts = flat.split([block.rows * block.width for block in packed.blocks])
    for block, part in zip(packed.blocks, parts, strict=True):
        states = part.view(block.rows, block.width, -1)
        if block.own_ids is not None:
            # A view would keep the whole batch alive for as long as the prefix is kept.
            prefixes.setdefault(block.own_ids, {})[name] = states.clone()
        if block.prefix:
            shared = prefixes[block.prefix][name].expand(block.rows, -1, -1)
            states = torch.cat([shared, states], dim=1)
        yield states


def attend(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    packed: Packed,
    prefixes: PrefixStates,
    *,
    layer: int,
    heads: int,
    dropout_rate: float,
    scale: float,
    masks: Sequence[Tensor | None] | None = None,
    answer_length: int | None = None,
) -> Tensor:
    """Each row attends to its prefix and itself. Takes and returns `[tokens, width]`.

    With `answer_length`, `query` and the result hold only that many tokens of each row, and none of
    any prefix. `masks`, one for each block, are added to the scores and must hide the padding.
    """

    def query_count(block: Block) -> int:
        if answer_length is None:
            return block.rows * block.width
        return block.rows * answer_length if block.own_ids is None else 0

    outputs = []
    for block, mask, q, k, v in zip(
        packed.blocks,
        masks or [block.padding for block in packed.blocks],
        query.split([query_count(block) for block in packed.blocks]),
        with_prefixes(key, packed, prefixes, f"key{layer}"),
        with_prefixes(value, packed, prefixes, f"value{layer}"),
        strict=True,
    ):
        if len(q):
            q = q.unflatten(0, (block.rows, -1))
            outputs.append(multi_head(q, k, v, heads, mask, dropout_rate, scale).flatten(0, 1))
    return torch.cat(outputs)


def multi_head(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    heads: int,
    mask: Tensor | None,
    dropout_rate: float,
    scale: float,
) -> Tensor:
    """Attention over `[rows, length, width]` tensors. `mask` is added to the scores."""
    q, k, v = (x.unflatten(-1, (heads, -1)).transpose(1, 2) for x in (query, key, value))
    mask = None if mask is None else mask.to(q.dtype)
    if query.is_cpu and (q.dtype != torch.float32 or torch.is_grad_enabled()):
        # At the length of a review, the fused CPU kernel pays only when predicting in float32.
        # In bfloat16 it is up to eight times slower.
        scores = (q * scale).contiguous() @ k.contiguous().mT
        weights = (scores if mask is None else scores.add_(mask)).softmax(-1)
        mixed = (dropout(weights, dropout_rate) if dropout_rate else weights) @ v.contiguous()
    else:
        with nullcontext() if query.is_cpu else sdpa_kernel(KERNELS):
            mixed = F.scaled_dot_product_attention(q, k, v, mask, dropout_rate, scale=scale)
    return mixed.transpose(1, 2).flatten(2)
