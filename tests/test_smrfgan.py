"""SMRFGAN's networks, and how its stages are run, reused and resumed."""

import csv
import json
import shutil

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sentilab
from sentilab import training
from sentilab.errors import UserError
from sentilab.lightning_modules.smrfgan.generator import Generator
from sentilab.networks.convolution import TransferCnn
from sentilab.networks.memory_writer import MemoryWriter, SentimentMemory, Writing
from sentilab.networks.recurrent import Padded
from sentilab.runs import Run
from sentilab.text.vocabulary import END
from tests.test_commands import wandb_records
from tests.test_contract import final_weights

ROWS = st.lists(st.lists(st.integers(1, 11), min_size=1, max_size=9).map(tuple), min_size=1)
CPU = torch.device("cpu")
STAGES = ("sorter", "detector", "data_lstm", "generator", "discriminator")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="module")
def run(train_rewriter, cache, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILAB_CACHE", str(cache))
        folder = tmp_path_factory.mktemp("run")
        return train_rewriter(
            "smrfgan", "trainer.log_every_n_steps=1", "logger=default", folder=folder
        )


def test_the_memory_is_written_and_read_as_in_the_paper():
    torch.manual_seed(0)
    memory, (context, emotion) = SentimentMemory(4, 3), torch.randn(2, 2, 4)
    found = memory(context, torch.tensor([False, True]), emotion)
    for matrix, n, s, own in zip(memory.matrices, context, emotion, found, strict=True):
        written = matrix + s.outer((s @ matrix).softmax(0))
        torch.testing.assert_close(own, written @ (n @ written).softmax(0))


@given(ROWS)
@torch.no_grad()
def test_steps_give_the_logits_of_training_whatever_the_batch_and_the_blanked_words(rows):
    torch.manual_seed(0)
    network = MemoryWriter(12, 8, 16, 3)

    def read(some):
        source = Padded.of(some, CPU)
        return network.read(source, source.ids > 9, torch.ones(len(some), dtype=torch.bool))

    logits = network(read(rows), Padded.of(rows, CPU))
    decoder = Writing(network, read([tuple(min(token, 10) for token in rows[-1])]))
    steps = torch.cat([decoder.step(torch.tensor([token])) for token in (END, *rows[-1])])
    torch.testing.assert_close(steps, logits[-len(steps) :], atol=1e-4, rtol=0)


@given(ROWS)
def test_the_discriminators_score_does_not_depend_on_the_batch(rows):
    torch.manual_seed(0)
    network = TransferCnn(12, 8, [1, 3], 5, 0.0)

    def scores(some):
        sources = Padded.of([row[1:] for row in some], CPU).ids
        return network(Padded.of(some, CPU), sources, torch.ones(len(some)))

    torch.testing.assert_close(scores(rows)[:1], scores(rows[:1]))


def test_it_shows_the_emotional_words_and_keeps_each_stages_curves(run):
    for row in map(json.loads, run.predictions.open()):
        assert row["explanation"][0]["emotional"] == row["text"].split()[-3:]

    def curves(each):
        return {*next(csv.reader(next(each.folder.glob("logs/*/metrics.csv")).open()))}

    assert {"train/reward", "train/discriminator_accuracy", "val/score"} <= curves(run)
    assert all({"val/accuracy", "val/score"} & curves(run.stage(name)) for name in STAGES)
    history = [item for record in wandb_records(run.folder) for item in record.history.item]
    keys = {item.key or item.nested_key[0] for item in history}
    assert {"stage_sorter/val/accuracy", "stage_generator/val/score", "train/reward"} <= keys
    assert run.stage("data_lstm").samples.exists() and not [*run.folder.glob("stage_*/stage_*")]


@pytest.mark.parametrize(
    ("arguments", "retrained"),
    [
        (["smrfgan", "model.constant_reward=true"], []),
        (["smrfgan", "trainer.max_epochs=0"], []),
        (["data_lstm"], []),
        (["data_lstm", "model.stages.data_lstm.model.slots=0"], ["data_lstm"]),
        (["smrfgan", "model.stages.generator.model.lr=1e-4"], ["generator", "discriminator"]),
    ],
)
def test_an_ablation_trains_only_what_it_changes(
    run, cache, train_rewriter, tmp_path, arguments, retrained
):
    shutil.copytree(cache, tmp_path / "cache")
    other = train_rewriter(*arguments)
    new = {path.name for path in tmp_path.glob("cache/stages/*/")} - {
        path.name for path in cache.glob("stages/*/")
    }
    assert {name.split("-")[-2] for name in new} == {*retrained}
    assert (other.metrics["val/flipped"] == 1) == (retrained != ["data_lstm"])


def test_a_resume_goes_on_in_its_stage_and_ends_as_an_unbroken_run(
    run, train_rewriter, monkeypatch
):
    steps, loss = [], Generator.loss

    def interrupted_once(self, batch):
        steps.append(self.global_step)
        if len(steps) == 3:
            raise KeyboardInterrupt
        return loss(self, batch)

    monkeypatch.setattr(Generator, "loss", interrupted_once)
    with pytest.raises(SystemExit):
        train_rewriter("smrfgan", folder="broken")
    assert [Run("broken").stage(name).finished for name in STAGES] == [True] * 3 + [False] * 2
    resumed = training.resume("broken")
    assert steps == [0, 1, 2, 2, 3]
    torch.testing.assert_close(final_weights(resumed), final_weights(run), atol=0, rtol=0)


def test_a_changed_stage_is_refused(run):
    shutil.copytree(run.folder, "copy")
    (Run("copy").stage("detector").weights).write_bytes(b"")
    with pytest.raises(UserError, match="stage_detector"):
        sentilab.load("copy")
