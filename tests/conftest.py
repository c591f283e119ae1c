import gc
import os
import random
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest
import torch
from hypothesis import settings

from sentilab.assembly import new_method
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import compose_config
from sentilab.datamodules.examples import Task
from sentilab.messages import show_messages
from sentilab.networks.pretrained import load_backbone
from sentilab.resolving import resolve
from sentilab.training import train
from tests import tiny

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")
torch.set_num_threads(1)  # tiny tensors only wait for a second thread

TASK = Task(("positive", "negative"), ("room", "soup"), "en")
CORPORA = Path(os.environ.get("SENTILAB_DATA", "no corpora")).absolute()


def models(kind):
    """The names in conf/model whose class is a `kind`."""
    names = sorted(path.stem for path in tiny.ROOT.glob("conf/model/[!_]*.yaml"))
    classes = [resolve_name(compose_config([f"model={n}"])["model"]["_target_"]) for n in names]
    return [name for name, cls in zip(names, classes, strict=True) if issubclass(cls, kind)]


def pytest_collection_finish():
    gc.freeze()  # or each collection walks the million objects of the imported libraries


def pytest_unconfigure():
    gc.unfreeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not torch.cuda.is_available():
        pytest.skip("no GPU")
    if item.get_closest_marker("corpora") and not (CORPORA / "ChnSentiCorp").exists():
        pytest.skip("SENTILAB_DATA does not hold the corpora")


@pytest.fixture(autouse=True)
def isolated(request, tmp_path, monkeypatch):
    """Each test has its own folders, and reaches no hub unless it is marked so."""
    real = request.node.get_closest_marker("corpora")
    monkeypatch.setenv("SENTILAB_DATA", str(CORPORA if real else tmp_path / "data"))
    monkeypatch.setenv("SENTILAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    if not request.node.get_closest_marker("hub"):
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.chdir(tmp_path)
    show_messages()


@pytest.fixture(autouse=True)
def restore_arguments(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["sentilab"])


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    return tiny.build_all(tmp_path_factory.mktemp("backbones"))


@pytest.fixture(scope="session")
def toy_file(tmp_path_factory):
    """Two domains, in which one word gives the label away."""
    chance = random.Random(0)
    rows = ["domain,label,text"]
    for domain in ("soup", "room"):
        for label, word in (("positive", "good"), ("negative", "bad")):
            fillers = set()
            while len(fillers) < 20:
                fillers.add(
                    " ".join(chance.choices(["the", "was", "very"], k=chance.randint(1, 4)))
                )
            rows += [f"{domain},{label},{domain} {f} {word} {word} {word}" for f in sorted(fillers)]
    path = tmp_path_factory.mktemp("toy") / "toy.csv"
    path.write_text("\n".join(rows) + "\n")
    return path


@pytest.fixture(scope="session")
def toy_arguments(backbones, toy_file):
    """Command-line arguments for a quick run on the toy task."""

    def arguments(*more, model="msapt", backbone="bert", data=toy_file):
        common = [
            f"model={model}",
            f"model.backbone.name={backbones.get(backbone, backbone)}",
            *("data=taptap", f"data.path={data}", "data.language=en", "data.name=sample"),
            *("data.text_column=text", "data.label_column=label", "+data.domain_column=domain"),
            *("data.batch_size=8", "data.held_out_share=0.15", "logger=none"),
            *("trainer=cpu", "trainer.precision=32-true", "trainer.enable_progress_bar=false"),
            "trainer.max_epochs=2",
        ]
        if model.startswith("implicit"):
            common += ["data.aspects=true", "+data.aspect_column=domain"]
            common += ["model.label_words={positive:[good,positive],negative:[bad,negative]}"]
        elif model != "finetune":
            common += ["model.prompt_length=4", "model.generalist.max_epochs=1"]
        chosen = {argument.partition("=")[0]: argument for argument in (*common, *more)}
        return list(chosen.values())

    return arguments


@pytest.fixture(scope="session")
def train_toy(toy_arguments):
    def run(*more, folder=None, **choices):
        return train(compose_config(as_hydra_expects(toy_arguments(*more, **choices))), folder)

    return run


@pytest.fixture
def build(toy_arguments, backbones):
    """An untrained model."""

    def make(*more, backbone="bert", model="msapt", task=TASK):
        arguments = toy_arguments(*more, backbone=backbone, model=model)
        config = resolve(compose_config(as_hydra_expects(arguments)))
        return new_method(config, task, load_backbone(backbones[backbone]), None).eval()

    return make


@pytest.fixture(scope="session")
def tiny_judges(backbones):
    return [
        f"judges.transformer={backbones['sentiment']}",
        f"judges.language_model={backbones['gpt2']}",
        "logger=csv",
        "trainer=cpu",
        "trainer.enable_progress_bar=false",
    ]


@pytest.fixture(scope="session")
def train_rewriter(tiny_judges, toy_file, backbones):
    ctat = ["model.width=32", "model.feed_forward=64", "model.lr=1e-2", "model.max_words=20"]
    ctat += ["trainer.max_epochs=60", "+trainer.check_val_every_n_epoch=30", "data.batch_size=24"]
    lstm = ["sorter.model.buckets=512", "detector.model.max_words=20", "data_lstm.model.lr=2e-2"]
    lstm += ["data_lstm.model.embedding=16", "data_lstm.model.width=32"]
    lstm += ["sorter.min_steps=20", "detector.min_steps=40", "data_lstm.min_steps=100"]
    gan = ["generator.min_steps=4", "discriminator.min_steps=4", "discriminator.model.filters=4"]
    fluency = ["model.embedding=16", "model.width=16", "model.max_words=40", "model.lr=3e-2"]
    fluency += ["min_steps=40", "validations=1"]
    small = {
        "data_lstm": [f"model.stages.{each}" for each in lstm],
        "smrfgan": [f"model.stages.{each}" for each in lstm + gan] + ["trainer.max_epochs=2"],
        "editor": [
            f"model.backbone.name={backbones['bert']}",
            *(f"model.stages.fluency.{each}" for each in fluency),
            *("model.min_opposition=0", "model.lr=2e-3", "model.head_lr=5e-3"),
            *("trainer.max_epochs=20", "+trainer.check_val_every_n_epoch=20"),
        ],
        "ctat": ctat,
        "balance_ctat": ctat,
        "prompt_transfer": [
            f"model.backbone.name={backbones['filler']}",
            f"model.pretrained.continuer.name={backbones['gpt2']}",
            f"model.tagger={backbones['tagger']}",
            f"model.stages.classifier.model.backbone.name={backbones['bert']}",
            *("model.stages.classifier.model.lr=3e-3", "model.stages.classifier.min_steps=20"),
            *("model.templates=[source,phrase,both]", "model.polar_share=0.1"),
        ],
    }

    def run(model, *more, folder=None):
        data = ["data=file", f"data.path={toy_file}"]
        arguments = [f"model={model}", *data, *tiny_judges, *small.get(model, ()), *more]
        chosen = {argument.partition("=")[0]: argument for argument in arguments}
        return train(compose_config(as_hydra_expects(list(chosen.values()))), folder)

    return run
