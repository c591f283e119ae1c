"""Lay rows of unequal length end to end, so that little is computed on padding.

Linear layers, which do most of the work, see one flat `[tokens, width]` tensor. Attention sees it
as *blocks*: runs of rows of about the same length, each padded only to its own longest row.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from more_itertools import constrained_batches
from torch import Tensor

from sentilab.networks.sending import sent

Ids = tuple[int, ...]

# The padding, in tokens, that costs about as much as attending over one more block.
CPU_PADDING_PER_BLOCK = 8
GPU_PADDING_PER_BLOCK = 4096
_TOKENS_AT_ONCE = 1536


class Row(NamedTuple):
    """One input. A negative id `~i` stands for soft-prompt vector `i`."""

    ids: Ids
    answer: int = 0  # where in `ids` the answer starts; for T5, the end of the input
    prefix: Ids = ()  # tokens before `ids` that attend only to themselves, so rows can share them
    prompt: int = 0  # which of several soft prompts the row has
    second: int = 0  # how many of the last `ids` are the second text of a pair


@dataclass(frozen=True)
class Block:
    rows: int
    width: int
    prefix: Ids  # what the rows attend to, beside themselves
    own_ids: Ids | None = None  # set where the block is itself a prefix
    padding: Tensor | None = None  # [rows, 1, 1, len(prefix) + width]: -inf on padding, else 0


@dataclass(frozen=True)
class Packed:
    blocks: list[Block]
    ids: Tensor  # [tokens], 0 on padding and on soft tokens
    positions: Tensor  # [tokens], counted from the start of the prefix
    segments: Tensor  # [tokens], 1 on the second text of a pair, else 0
    soft_at: Tensor  # [soft tokens], indices into `ids`
    soft_index: Tensor  # [soft tokens], the vector that belongs at each
    answer_at: Tensor  # [rows], indices into `ids`, in block order
    prompts: Tensor  # [rows], in block order
    restore: Tensor  # [rows], takes rows from block order back to the caller's
    starts: list[int]  # where in `ids` each row begins, in the caller's order


def pack(rows: Sequence[Row], device: torch.device, known: Container[Ids] = ()) -> Packed:
    """Pack `rows`, each distinct prefix once, but for those whose states are `known` already."""
    allowance = CPU_PADDING_PER_BLOCK if device.type == "cpu" else GPU_PADDING_PER_BLOCK
    by_prefix = defaultdict(list)
    for index, row in enumerate(rows):
        by_prefix[row.prefix].append(index)

    def tensor(values: Sequence[int] | Tensor) -> Tensor:
        return sent(values, device, torch.long)

    blocks: list[Block] = []
    ids: list[int] = []
    positions: list[int] = []
    second_at: list[int] = []
    answer_at: list[int] = []
    order: list[int] = []
    starts = [0] * len(rows)
    for prefix, members in by_prefix.items():
        if prefix and prefix not in known:
            blocks.append(Block(1, len(prefix), prefix=(), own_ids=prefix))
            ids += prefix
            positions += range(len(prefix))
        for run in _similar_lengths({i: len(rows[i].ids) for i in members}, allowance):
            width = len(rows[run[0]].ids)
            ends = [len(prefix) + len(rows[i].ids) for i in run]
            padding = None
            if ends[-1] < ends[0]:
                visible = torch.arange(ends[0], device=device) < tensor(ends)[:, None, None, None]
                padding = torch.where(visible, 0.0, -torch.inf)
            blocks.append(Block(len(run), width, prefix, padding=padding))
            for i in run:
                starts[i] = len(ids)
                answer_at.append(len(ids) + rows[i].answer)
                end = len(ids) + len(rows[i].ids)
                second_at += range(end - rows[i].second, end)
                ids += rows[i].ids + (0,) * (width - len(rows[i].ids))
                positions += range(len(prefix), len(prefix) + width)
            order += run

    flat = torch.tensor(ids)
    soft_at = (flat < 0).nonzero()[:, 0]
    segments = torch.zeros_like(flat)
    segments[second_at] = 1
    return Packed(
        blocks,
        ids=tensor(flat.clamp(min=0)),
        positions=tensor(positions),
        segments=tensor(segments),
        soft_at=tensor(soft_at),
        soft_index=tensor(~flat[soft_at]),
        answer_at=tensor(answer_at),
        prompts=tensor([rows[i].prompt for i in order]),
        restore=tensor(torch.tensor(order).argsort()),
        starts=starts,
    )


def in_batches[R: tuple, T](
    read: Callable[[Sequence[R]], Iterable[T]], rows: Sequence[R]
) -> list[T]:
    """`read`'s answer for each row. It gets each distinct row once, among rows of like length."""
    known: dict[R, T] = {}
    ordered = sorted(dict.fromkeys(rows), key=len)
    for batch in constrained_batches(ordered, _TOKENS_AT_ONCE, strict=False):
        known.update(zip(batch, read(batch), strict=True))
    return [known[row] for row in rows]


def _similar_lengths(lengths: dict[int, int], allowance: int) -> Iterator[list[int]]:
    """Runs of keys, longest first, each needing at most `allowance` tokens of padding."""
    run: list[int] = []
    padding = 0
    for key in sorted(lengths, key=lengths.__getitem__, reverse=True):
        padding += lengths[run[0]] - lengths[key] if run else 0
        if padding > allowance:
            yield run
            run, padding = [], 0
        run.append(key)
    yield run
