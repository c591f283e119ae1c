"""What is particular to a GPU. The contracts of classifiers and of rewriters also run on one."""

import json

import pytest
import torch
from pytorch_lightning import Callback

import sentilab
from sentilab.datamodules.examples import Example

pytestmark = pytest.mark.gpu


class NeverWait(Callback):
    """Any wait for the GPU raises, between the first step and the first that is logged."""

    steps = 0

    def on_train_batch_start(self, trainer, *args):
        watched = trainer.global_step in (1, 2)
        NeverWait.steps += watched
        torch.cuda.set_sync_debug_mode("error" if watched else "default")


@pytest.fixture
def never_wait():
    NeverWait.steps = 0
    watch = "+callbacks.never_wait._target_=tests.test_gpu.NeverWait"
    yield ["trainer=gpu", "trainer.enable_progress_bar=true", "trainer.max_epochs=1", watch]
    torch.cuda.set_sync_debug_mode("default")


@pytest.mark.parametrize(
    ("model", "backbone"),
    [
        ("msapt", "mengzi"),
        ("fast_msapt", "bert"),
        ("finetune", "bert"),
        ("implicit_prompt", "roberta"),
    ],
)
def test_a_classifiers_step_does_not_wait_for_the_gpu(train_toy, never_wait, model, backbone):
    train_toy(*never_wait, "trainer.precision=auto", model=model, backbone=backbone)
    assert NeverWait.steps


def test_an_autoencoders_step_does_not_wait_for_the_gpu(train_rewriter, never_wait):
    train_rewriter("balance_ctat", *never_wait, "data.batch_size=8")
    assert NeverWait.steps


def test_the_steps_of_data_lstms_three_stages_do_not_wait_for_the_gpu(train_rewriter, never_wait):
    sizes = [f"model.stages.{name}.batch_size=8" for name in ("sorter", "detector", "data_lstm")]
    once = [size.replace("batch_size=8", "validations=1") for size in sizes]
    train_rewriter("data_lstm", *never_wait, "trainer.max_epochs=0", *sizes, *once)
    assert NeverWait.steps == 3 * 2


@pytest.mark.parametrize("backbone", ["bert", "mengzi"])
def test_a_run_in_bfloat16_on_a_gpu_predicts_the_same_on_the_cpu(train_toy, backbone):
    run = train_toy("trainer=gpu", "trainer.precision=auto", model="fast_msapt", backbone=backbone)
    saved = [json.loads(line) for line in run.predictions.read_text().splitlines()]
    texts, domains = ([row[key] for row in saved] for key in ("text", "domain"))
    results = sentilab.load(run.folder, "cpu").predict(texts, domains)
    for result, row in zip(results, saved, strict=True):
        assert result.scores == pytest.approx(row["scores"], abs=1e-4)


@pytest.mark.parametrize("model", ["msapt", "fast_msapt", "finetune"])
@pytest.mark.parametrize("backbone", ["bert", "mengzi"])
def test_the_gradients_are_the_cpus(build, model, backbone):
    method = build(model=model, backbone=backbone)
    texts = ["good", "the room was very very bad " * 5, "very good soup"]
    batch = method.collate([Example(text, text, "positive", "room") for text in texts])
    gradients = []
    for device in map(torch.device, ("cpu", "cuda")):
        weights = [each for each in method.to(device).parameters() if each.requires_grad]
        found = torch.autograd.grad(method.loss(batch.to(device)), weights, materialize_grads=True)
        gradients.append([each.cpu() for each in found])
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-3)
