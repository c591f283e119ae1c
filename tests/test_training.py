"""Selection, resuming, modes and faults."""

import csv
import json
from pathlib import Path

import pytest
import torch
from pytorch_lightning import Callback

import sentilab
from sentilab import UserError, training
from sentilab.runs import Run
from tests.test_contract import INTERRUPTIBLE, Interrupt, final_weights


def hook(name):
    return f"+callbacks.hook._target_=tests.test_training.{name}"


def test_seed_zero_is_a_seed(train_toy):
    first, again, other = (final_weights(train_toy(f"seed={s}", model="ript")) for s in (0, 0, 1))
    torch.testing.assert_close(first, again, atol=0, rtol=0)
    assert not torch.equal(first[1]["prompts.vectors"], other[1]["prompts.vectors"])


def test_test_labels_select_nothing(train_toy, toy_file, tmp_path):
    header, *rows = toy_file.read_text().splitlines()
    (tmp_path / "test.csv").write_text("\n".join([header, *rows[::5]]))
    swapped = [row.replace("positive", "?").replace("negative", "positive") for row in rows[::5]]
    (tmp_path / "swapped.csv").write_text("\n".join([header, *swapped]).replace("?", "negative"))
    true, scrambled = (
        train_toy(f"+data.test=[{{path:'{tmp_path / name}'}}]", "trainer.max_epochs=4")
        for name in ("test.csv", "swapped.csv")
    )
    torch.testing.assert_close(final_weights(true), final_weights(scrambled), atol=0, rtol=0)
    assert true.metrics["test/accuracy"] == pytest.approx(1 - scrambled.metrics["test/accuracy"])


@pytest.mark.parametrize(
    ("step", "more"),
    [
        (0, []),
        (7, []),  # the first step of the second epoch
        (13, []),  # the last step of an epoch
        (7, ["callbacks.checkpoint.minutes=60"]),
        (17, ["callbacks.checkpoint.minutes=60"]),
        (10, ["trainer.val_check_interval=0.5"]),
        (6, ["trainer.accumulate_grad_batches=2"]),
        (9, ["trainer.precision=bf16-mixed"]),
        (9, ["model.optimizer=soap", "model.deep_length=2"]),
    ],
)
def test_a_run_resumes_from_any_step(train_toy, tmp_path, step, more):
    settings = ["trainer.max_epochs=3", "callbacks.checkpoint.minutes=0", *INTERRUPTIBLE, *more]
    unbroken = train_toy(*settings, model="ript")
    Interrupt.at = step
    with pytest.raises(SystemExit):
        train_toy(*settings, model="ript", folder="broken")
    resumed = training.resume("broken")
    torch.testing.assert_close(final_weights(resumed), final_weights(unbroken), atol=0, rtol=0)
    assert resumed.metrics == unbroken.metrics


class Spoil(Callback):
    """Makes every epoch after the third far worse."""

    def on_validation_start(self, trainer, module):
        if trainer.current_epoch >= 3:
            module.head[1].bias.data = torch.tensor([50.0, 0.0])


@pytest.mark.parametrize("metric", ["val/accuracy", "val/loss"])
def test_a_worse_later_epoch_is_not_selected_even_after_a_resume(train_toy, metric):
    settings = [hook("Spoil"), "model.lr=3e-3", "trainer.num_sanity_val_steps=1", *INTERRUPTIBLE]
    settings += [f"callbacks.selection.metric={metric}"]
    Interrupt.at = 29
    with pytest.raises(SystemExit):
        train_toy(*settings, "trainer.max_epochs=5", model="finetune", folder="run")
    metrics = training.resume("run").metrics
    assert 0 < metrics["val/step"] <= 21
    assert metrics["val/loss"] < 1 and metrics["test/loss"] < 1


class Poison(Callback):
    def on_train_batch_start(self, trainer, module, *args):
        if trainer.global_step == 8:
            module.prompts.vectors.data.fill_(torch.nan)


def test_nan_stops_the_run_and_keeps_the_last_good_checkpoint(train_toy):
    with pytest.raises(UserError, match="diverged"):
        train_toy(hook("Poison"), "callbacks.checkpoint.minutes=0", model="ript", folder="run")
    checkpoint = torch.load(Run("run").last_checkpoint, weights_only=True)
    assert checkpoint["global_step"] == 8
    assert checkpoint["state_dict"]["prompts.vectors"].isfinite().all()
    with pytest.raises(UserError, match="has not finished"):
        sentilab.load("run")


class Modes(Callback):
    seen = set()  # noqa: RUF012

    def on_train_batch_start(self, trainer, module, *args):
        Modes.seen |= {("train", part.training) for part in module.backbone.modules()}

    def on_validation_batch_start(self, trainer, module, *args):
        Modes.seen |= {("validate", part.training) for part in module.backbone.modules()}


@pytest.mark.parametrize(("model", "dropout"), [("finetune", True), ("ript", False)])
def test_dropout_is_on_only_in_a_backbone_that_trains(train_toy, model, dropout):
    Modes.seen = set()
    train_toy(hook("Modes"), model=model)
    assert Modes.seen == {("train", dropout), ("validate", False)}


def test_no_epochs_tests_the_generalist_alone(train_toy):
    run = train_toy("trainer.max_epochs=0")
    start = sentilab.load(run.generalist.folder).method.prompts.vectors
    assert torch.equal(sentilab.load(run.folder).method.prompts.vectors, start.expand(2, -1, -1))
    assert run.metrics["val/step"] == 0


@pytest.mark.parametrize("model", ["msapt", "fast_msapt"])
def test_no_soft_prompt_and_no_epochs_tests_the_published_backbone(train_toy, model):
    settings = ["trainer.max_epochs=0", "model.prompt_length=0", "model.generalist=null"]
    first, second = (train_toy(*settings, f"seed={seed}", model=model) for seed in (0, 1))
    assert first.predictions.read_text() == second.predictions.read_text()


def test_the_run_folder(train_toy):
    run = train_toy("logger=csv")
    assert run.manifest["format"] == 1
    assert {"libraries", "data_checksums", "backbone", "linked_weights"} <= run.manifest.keys()
    assert "auto" not in json.dumps(run.config["model"])
    first = json.loads(run.predictions.read_text().splitlines()[0])
    assert {"id", "text", "label", "prediction"} <= first.keys()
    with (run.folder / "logs/version_0/metrics.csv").open() as file:
        logged = csv.DictReader(file).fieldnames
    assert {"train/loss", "train/rows_per_second", "val/accuracy", "test/accuracy"} <= set(logged)
    with pytest.raises(UserError, match="never overwritten"):
        train_toy(folder=run.folder)


def test_a_resume_refuses_changed_data(train_toy, toy_file):
    data = Path("数据 own.csv")
    data.write_text(toy_file.read_text())
    Interrupt.at = 8
    with pytest.raises(SystemExit):
        train_toy(*INTERRUPTIBLE, model="ript", data=data, folder="run")
    data.write_text(toy_file.read_text() + "soup,positive,good soup\n")
    with pytest.raises(UserError, match="data has changed"):
        training.resume("run")


@pytest.mark.parametrize("name", ["weights.safetensors", "task.json", "manifest.json"])
def test_a_damaged_file_is_named(train_toy, name):
    run = train_toy("trainer.max_epochs=0", model="ript")
    (run.folder / name).write_bytes((run.folder / name).read_bytes()[:20])
    with pytest.raises(UserError, match=f"{name} in .* is missing or damaged"):
        sentilab.load(run.folder)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("model.prompt_length=-1", "model.prompt_length cannot be -1"),
        ("model.prompt_length=0", "nothing to train"),
        ("model.lr=fast", "model.lr cannot be 'fast'"),
        ("+model.colour=red", "model.colour is not a setting"),
        ("+trainer.colour=red", "trainer.colour cannot be set"),
        ("model.max_length=5", "no room for the text"),
        ("model.max_length=512", "512 positions"),
        ("model.label_words.positive=true", "put the word in quotes"),
        ("model.label_words.positive=negative", "the same to the backbone"),
        ("model.label_words.positive=Ω", "cannot spell"),
        ("model._target_=os.system", "is not a Method"),
        ("trainer.precision=16-mixed", "trainer.precision must be"),
        ("trainer.max_epochs=-1", "trainer.max_epochs cannot be -1"),
        ("data.batch_size=0", "data.batch_size cannot be 0"),
        ("data.text_column=review", "has no column 'review'"),
        ("model.label_words.postive=good", "'postive', which is none of"),
        ("model.generalist.optimizer=soap", "tunes prompts only"),
        ("model.generalist=sample_zh", "in the data's language"),
        ("model.generalist=no/such/run", "is not a run folder"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_no_folder(train_toy, tmp_path, setting, message):
    with pytest.raises(UserError, match=message):
        train_toy(setting, folder=tmp_path / "run")
    assert not (tmp_path / "run").exists()
