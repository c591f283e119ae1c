"""What every classifier in conf/model must do, on tiny backbones."""

import json
import shutil

import pytest
import torch
from pytorch_lightning import Callback
from safetensors.torch import load_file

import sentilab
from sentilab import training
from sentilab.assembly import backbone_folder, load_method
from sentilab.lightning_modules.classifier import Classifier
from sentilab.networks.pretrained import load_backbone
from sentilab.runs import Run
from tests.conftest import models

MODELS = models(Classifier)
PAIRS = [
    (model, backbone)
    for model in MODELS
    for backbone in ("bert", "roberta" if model.startswith("implicit") else "mengzi")
]
CASES = [
    *((model, backbone, "cpu") for model, backbone in PAIRS),
    ("finetune", "roberta", "cpu"),
    ("fast_msapt", "roberta", "cpu"),
    *(
        pytest.param((model, backbone, "gpu"), marks=pytest.mark.gpu, id=f"{model}-{backbone}-gpu")
        for model, backbone in PAIRS
    ),
]
TEXTS = ["soup good", "the room was very very very bad " * 9, "very good soup", "room bad"]


def rates(model, backbone):
    """Random weights need longer prompts and larger steps than pretrained ones."""
    if model == "finetune" or model.startswith("implicit"):
        return ["model.lr=3e-3"]
    if (model, backbone) == ("ript", "bert"):  # AdamW takes three times the steps here
        return ["model.prompt_length=16", "model.lr=0.05", "model.optimizer=soap"]
    prompt = 0.3 if backbone == "mengzi" else 0.03
    generalist = prompt if model == "sa_spot" else 3e-3
    return ["model.prompt_length=16", f"model.lr={prompt}", f"model.generalist.lr={generalist}"]


@pytest.fixture(scope="module", params=CASES, ids="-".join)
def train_case(request, train_toy, tmp_path_factory):
    model, backbone, device = request.param
    cache = tmp_path_factory.mktemp("cache")

    def train(*more, folder=None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("SENTILAB_CACHE", str(cache))
            arguments = [*rates(model, backbone), f"trainer={device}", *more]
            return train_toy(*arguments, model=model, backbone=backbone, folder=folder)

    return train


@pytest.fixture(scope="module")
def run(train_case, tmp_path_factory):
    return train_case("trainer.max_epochs=15", folder=tmp_path_factory.mktemp("run"))


def scores(results):
    return torch.tensor([list(result.scores.values()) for result in results])


def predict(folder, texts, domains):
    """The toy task's aspects are its domains."""
    predictor = sentilab.load(folder)
    aspects = [domain or "soup" for domain in domains] if predictor.method.task.aspects else None
    return predictor.predict(texts, domains, aspect=aspects)


def test_it_learns_a_toy_task(run):
    # A GPU draws other random numbers, and the seed moves a tiny model by a few of the 12 rows.
    least = 0.9 if run.config["trainer"]["accelerator"] == "cpu" else 0.75
    assert run.metrics["test/accuracy"] >= least


def test_a_moved_run_gives_the_saved_predictions(run, tmp_path):
    moved = shutil.copytree(run.folder, tmp_path / "elsewhere")
    saved = [json.loads(line) for line in run.predictions.read_text().splitlines()]
    results = predict(moved, [r["text"] for r in saved], [r["domain"] for r in saved])
    for result, row in zip(results, saved, strict=True):
        assert result.label == row["prediction"]
        assert result.scores == pytest.approx(row["scores"], abs=1e-5)


def test_an_output_does_not_depend_on_its_batch(run):
    domains = ["soup", "room", None, "room"]
    alone = [predict(run.folder, [t], [d])[0] for t, d in zip(TEXTS, domains, strict=True)]
    together = predict(run.folder, TEXTS, domains)
    torch.testing.assert_close(scores(together), scores(alone), atol=1e-5, rtol=0)


def test_only_the_intended_parameters_change(run):
    config = run.config
    before = load_backbone(backbone_folder(config, run.generalist)).state_dict()
    method = load_method(run)
    after = method.backbone.state_dict()
    changed = any(not torch.equal(before[name], after[name]) for name in before)
    assert changed == config["model"]["train_backbone"]
    trained = {id(weight) for weight in method.parameters() if weight.requires_grad}
    for name, weight in method.backbone.named_parameters():
        assert id(weight) in trained or torch.equal(weight, before[name])
    checkpoint = torch.load(run.last_checkpoint, weights_only=True)
    assert checkpoint["state_dict"].keys() == method.trained_weights().keys()
    if not changed:
        assert all(name.startswith("prompts.") for name in checkpoint["state_dict"])
    if run.generalist:
        published = load_backbone(backbone_folder(config)).state_dict()
        moved = any(not torch.equal(before[name], published[name]) for name in before)
        assert moved == config["model"]["generalist"]["train_backbone"]


class Interrupt(Callback):
    """Stops the stage with a Ctrl-C, once, as step `at` begins."""

    at = None

    def on_train_batch_start(self, trainer, *args):
        if trainer.global_step == Interrupt.at:
            Interrupt.at = None
            raise KeyboardInterrupt


INTERRUPTIBLE = ["+callbacks.interrupt._target_=tests.test_contract.Interrupt"]


def final_weights(run):
    weights = torch.load(run.last_checkpoint, weights_only=True)["state_dict"]
    return weights, load_file(run.weights)


@pytest.fixture
def deterministic(monkeypatch):
    """A GPU otherwise sums in any order, and the optimiser can magnify the difference."""
    monkeypatch.setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True)
    yield
    torch.use_deterministic_algorithms(False)


def test_a_resumed_run_ends_as_an_unbroken_one(train_case, tmp_path, deterministic):
    settings = ["trainer.max_epochs=3", "callbacks.checkpoint.minutes=0", *INTERRUPTIBLE]
    unbroken = train_case(*settings)
    Interrupt.at = 10
    with pytest.raises(SystemExit):
        train_case(*settings, folder=tmp_path / "broken")
    assert not Run(tmp_path / "broken").finished
    resumed = training.resume(tmp_path / "broken")
    torch.testing.assert_close(final_weights(resumed), final_weights(unbroken), atol=0, rtol=0)
    assert resumed.metrics == pytest.approx(unbroken.metrics, abs=1e-5)
