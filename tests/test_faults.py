"""A killed process or a full disk loses nothing."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from sentilab import training
from sentilab.commands.main import main
from sentilab.runs import Run
from tests.test_contract import final_weights

KILLED_IN_THE_THIRD_CHECKPOINT = """
import itertools, os, signal, torch
from sentilab.commands.main import main

def save(checkpoint, file, save=torch.save, calls=itertools.count(1)):
    if next(calls) == 3:
        file.write(b"half")
        file.flush()
        os.kill(os.getpid(), signal.SIGKILL)
    save(checkpoint, file)

torch.save = save
main()
"""


def test_a_run_killed_while_it_writes_a_checkpoint_resumes(toy_arguments, train_toy):
    arguments = toy_arguments("callbacks.checkpoint.minutes=0", "run_dir=run", model="ript")
    command = [sys.executable, "-c", KILLED_IN_THE_THIRD_CHECKPOINT, "train", *arguments]
    assert subprocess.run(command, capture_output=True).returncode == -signal.SIGKILL
    assert list(Path("run").rglob(".partial-*"))
    resumed, unbroken = training.resume("run"), train_toy(model="ript")
    torch.testing.assert_close(final_weights(resumed), final_weights(unbroken), atol=0, rtol=0)
    assert not list(Path("run").rglob(".partial-*"))


def test_a_run_killed_while_it_is_created_resumes_or_starts_again(train_toy):
    Path("first/.partial-x").mkdir(parents=True)
    first = train_toy(model="ript", folder="first")
    Path("second").mkdir()
    os.link("first/config.yaml", "second/config.yaml")
    assert training.resume("second").metrics == first.metrics


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_named_and_the_run_goes_on(toy_arguments, monkeypatch):
    def save(checkpoint, file, save=torch.save):
        with Path("/dev/full").open("wb") as full:
            save(checkpoint, full if checkpoint["epoch"] else file)

    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"disk is full.*resume="):
        patch.setattr(torch, "save", save)
        main(["train", *toy_arguments("run_dir=run", model="ript")])
    assert torch.load(Run("run").last_checkpoint, weights_only=True)["epoch"] == 0
    assert training.resume("run").finished


def test_a_damaged_checkpoint_is_named(train_toy):
    run = train_toy(model="ript")
    (run.folder / "metrics.json").unlink()
    run.last_checkpoint.write_bytes(run.last_checkpoint.read_bytes()[:300])
    with pytest.raises(SystemExit, match=r"last\.ckpt .* damaged"):
        main(["train", f"resume={run.folder}"])
