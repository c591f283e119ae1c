"""Sampling, and Monte Carlo rewards. Rollouts that have written the same are computed as one."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import torch
from torch import Tensor

from sentilab.networks.decoding import Stepper
from sentilab.networks.packing import Ids
from sentilab.networks.recurrent import Padded
from sentilab.text.vocabulary import END

Judge = Callable[[Sequence[Ids], Tensor], Tensor]  # from sentences and their rows to their scores

_FREE = -1


class _Completions(NamedTuple):
    sentences: list[Ids]  # each of a row's distinct sentences, once
    rows: Tensor  # the row of each
    reached: Tensor  # for each rollout, which of them it wrote


def sample(decoder: Stepper, limits: Tensor) -> list[Ids]:
    """One sentence for each row, of at most its limit of words."""
    rows = torch.arange(len(limits), device=limits.device)
    done = _complete(decoder, limits, rows, rows.new_empty(len(rows), 0))
    return [done.sentences[at] for at in done.reached.tolist()]


def rewards(decoder: Stepper, limits: Tensor, written: Padded, judge: Judge, n: int) -> Tensor:
    """`[rows, tokens + 1]`: the mean score of `n` completions of each row's first 0, 1... tokens.

    So a token's reward stands one place after it. That of the end is the sentence's own score,
    and after it come zeros.
    """
    begun = torch.nn.functional.pad(written.real, (1, 0), value=True)
    rows, lengths = begun.nonzero().repeat_interleave(n, 0).unbind(1)
    places = torch.arange(written.ids.shape[1], device=rows.device)
    given = written.ids[rows].masked_fill(places >= lengths[:, None], _FREE)
    done = _complete(decoder, limits, rows, given)
    means = judge(done.sentences, done.rows)[done.reached].view(-1, n).mean(1)
    return means.new_zeros(begun.shape).masked_scatter(begun, means)


def policy_loss(log_probs: Tensor, values: Tensor, written: Padded) -> Tensor:
    """REINFORCE. A token's baseline is the reward before it, which adds no bias.

    `log_probs` are those of the real tokens, and `values` come from `rewards`.
    """
    return -(written.at_real(values.diff()) * log_probs).sum() / len(values)


def _complete(decoder: Stepper, limits: Tensor, rows: Tensor, given: Tensor) -> _Completions:
    """Rollout i writes for `rows[i]`, and follows `given[i]` as far as that goes.

    The decoder's batch holds nodes, the distinct beginnings. Each open rollout is at one of them.
    """
    rollouts, node = torch.arange(len(rows), device=rows.device), rows
    owners = torch.arange(len(limits), device=rows.device)  # each node's row
    written, tokens = owners.new_empty(len(owners), 0), torch.full_like(owners, END)
    sentences: list[Ids] = []
    finishers, reached = [], torch.empty_like(rows)
    for at in count():
        logits = decoder.step(tokens)
        drawn, size = _drawn(logits, node), logits.shape[1]
        if at < given.shape[1]:
            drawn = drawn.where(given[rollouts, at] == _FREE, given[rollouts, at])
        drawn = drawn.where(at < limits[owners[node]], END)
        children, node = (node * size + drawn).unique(return_inverse=True)
        parents, tokens = children // size, children % size

        ended = tokens == END
        stops = ended[node]
        reached[rollouts[stops]] = len(sentences) + ended.cumsum(0)[node[stops]] - 1
        sentences += map(tuple, written[parents[ended]].tolist())
        finishers.append(owners[parents[ended]])
        if ended.all():
            break

        rollouts, node = rollouts[~stops], (~ended).cumsum(0)[node[~stops]] - 1
        parents, tokens = parents[~ended], tokens[~ended]
        written, owners = torch.cat([written[parents], tokens[:, None]], 1), owners[parents]
        decoder.keep(parents)
    return _Completions(sentences, torch.cat(finishers), reached)


def _drawn(logits: Tensor, node: Tensor) -> Tensor:
    """A token for each entry of `node`, from that row of `logits`, which is never copied for it."""
    totals = logits.softmax(-1).cumsum(-1)
    wanted = torch.rand(len(node), device=node.device) * totals[node, -1]
    low, high = torch.zeros_like(node), torch.full_like(node, logits.shape[1] - 1)
    for _ in range(logits.shape[1].bit_length()):  # bisection
        middle = (low + high) // 2
        beyond = totals[node, middle] <= wanted
        low, high = torch.where(beyond, middle + 1, low), torch.where(beyond, high, middle)
    return high
