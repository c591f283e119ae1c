"""Run one stage in as many processes as the trainer has devices.

Lightning's own launcher starts the whole script again in every rank, so that each would take the
cache's lock and run a sweep's other jobs. Here ranks exist for one stage only.
"""

import logging
import os
from collections.abc import Callable
from multiprocessing.queues import SimpleQueue
from typing import Any

import torch
from lightning_fabric.plugins.environments.lightning import find_free_network_port
from torch.multiprocessing.spawn import ProcessException

from sentilab.errors import UserError
from sentilab.messages import show_messages


def in_processes(count: int, stage: Callable[..., None], *arguments: Any) -> None:
    if count == 1:
        stage(*arguments)
        return
    torch.cuda.empty_cache()  # the first rank needs the memory that timing a few steps took
    errors = torch.multiprocessing.get_context("spawn").SimpleQueue()
    shared = (count, find_free_network_port(), torch.get_num_threads(), errors, stage, arguments)
    try:
        torch.multiprocessing.spawn(_rank, shared, nprocs=count)
    except ProcessException:
        if errors.empty():
            raise
        raise errors.get() from None


def _rank(
    rank: int,
    count: int,
    port: int,
    threads: int,
    errors: SimpleQueue[UserError],
    stage: Callable[..., None],
    arguments: tuple[Any, ...],
) -> None:
    os.environ.update(
        LOCAL_RANK=str(rank), WORLD_SIZE=str(count), MASTER_ADDR="127.0.0.1", MASTER_PORT=str(port)
    )
    torch.set_num_threads(max(1, threads // count))
    show_messages(logging.WARNING if rank else logging.INFO)
    try:
        stage(*arguments)
    except UserError as error:
        errors.put(error)
        raise
