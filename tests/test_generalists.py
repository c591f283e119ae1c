import json
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

import sentilab
from sentilab import UserError, training
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.generalists import plan_generalist
from sentilab.lightning_modules.method import Method
from sentilab.resolving import resolve
from sentilab.runs import Run


@pytest.fixture
def plan(toy_arguments):
    def make(*more, **choices):
        config = resolve(compose_config(as_hydra_expects(toy_arguments(*more, **choices))))
        return plan_generalist(config, build_corpus(config["data"]))

    return make


def cached(tmp_path):
    return [path for path in (tmp_path / "cache/generalists").iterdir() if path.is_dir()]


def test_it_is_announced_trained_once_and_outlives_the_cache(train_toy, tmp_path, caplog):
    logging.getLogger("sentilab").addHandler(caplog.handler)
    first = train_toy()
    assert "1. train one from" in caplog.text and "under a minute" in caplog.text
    caplog.clear()
    train_toy("seed=1", "model.lr=0.3")
    assert "Using the cached generalist" in caplog.text and len(cached(tmp_path)) == 1
    before = sentilab.load(first.folder).predict(["good soup"])
    shutil.rmtree(tmp_path / "cache")
    assert sentilab.load(first.folder).predict(["good soup"]) == before


@pytest.mark.parametrize(
    ("setting", "same"),
    [
        ("seed=5", True),
        ("data.max_train=10", True),
        ("trainer.max_epochs=7", True),
        ("model.max_length=100", True),
        ("model.deep_length=2", True),
        ("model.prompt_length=5", False),
        ("model.shared_prefix=true", False),
        ("model.label_words.positive=good", False),
        ("model.hard_prompts=['']", False),
        ("model.generalist.max_train=12", False),
        ("model.generalist.seed=1", False),
        ("model.generalist.lr=0.1", False),
        ("trainer.precision=bf16-mixed", False),
    ],
)
def test_its_key_holds_what_affects_it_and_nothing_else(plan, setting, same):
    assert (plan(setting).run.folder == plan().run.folder) == same


def test_it_never_trains_on_the_downstream_test_set(plan, tmp_path):
    usual = plan()
    leaked = usual.corpus.train[0]
    (tmp_path / "test.csv").write_text(f'domain,label,text\nsoup,positive," {leaked.text}"\n')
    careful = plan(f"+data.test=[{{path:'{tmp_path}/test.csv'}}]")
    assert leaked not in careful.corpus.train
    assert careful.run.folder != usual.run.folder


def test_it_can_be_kept_from_other_corporas_test_sets_too(plan):
    usual = plan("model.generalist=sample")
    careful = plan("model.generalist=sample", "model.generalist.also_for=[sample]")
    assert usual.corpus.validation and careful.corpus.excluded >= usual.corpus.held_out
    assert not usual.corpus.excluded & usual.corpus.held_out


def test_a_finished_run_serves_as_one_but_is_not_tested_on_what_it_saw(train_toy):
    first = train_toy(model="finetune", folder="a run=1")
    held_out = first.predictions.read_text().splitlines()
    seen = build_corpus(first.config["data"]).train[0].text
    files = {"validation": [json.loads(held_out[0])["text"]], "test": ["good good", seen]}
    for split, texts in files.items():
        rows = "".join(f"soup,positive,{text}\n" for text in texts)
        Path(f"{split}.csv").write_text(f"domain,label,text\n{rows}")
    splits = [f"+data.{split}=[{{path:'{Path.cwd()}/{split}.csv'}}]" for split in files]
    second = train_toy("model.generalist=a run=1", *splits)
    assert second.generalist.metrics == first.metrics
    assert second.manifest["dropped_rows"]["test rows that the model was trained on"] == 1
    assert second.metrics["test/rows"] == 1


def test_null_tunes_on_the_published_backbone(train_toy, tmp_path):
    assert train_toy("model.generalist=null").generalist is None
    assert not (tmp_path / "cache").exists()


def test_a_run_refuses_another_generalist(train_toy):
    run, other = train_toy(), train_toy("model.generalist.seed=1")
    shutil.rmtree(run.generalist.folder)
    with pytest.raises(UserError, match="is missing"):
        sentilab.load(run.folder)
    shutil.copytree(other.generalist.folder, run.folder / "generalist")
    with pytest.raises(UserError, match="not what this run was trained on"):
        sentilab.load(run.folder)


def test_its_training_resumes_within_an_epoch(train_toy, tmp_path, monkeypatch):
    settings = ["callbacks.checkpoint.minutes=0", "model.generalist.batch_size=8"]
    unbroken = train_toy(*settings)
    shutil.rmtree(tmp_path / "cache")
    steps, step = [], Method.training_step

    def stop_once(method, batch, index):
        if method.train_backbone:
            steps.append(index)
        if steps == [0, 1, 2, 3]:
            raise KeyboardInterrupt
        return step(method, batch, index)

    monkeypatch.setattr(Method, "training_step", stop_once)
    with pytest.raises(SystemExit):
        train_toy(*settings, folder="run")
    resumed = training.resume("run")
    assert steps == [0, 1, 2, 3, 3, 4, 5, 6]
    assert resumed.manifest["linked_weights"] == unbroken.manifest["linked_weights"]
    torch.testing.assert_close(load_file(resumed.weights), load_file(unbroken.weights))


def test_parallel_jobs_train_it_once(plan, monkeypatch):
    plans, trained = [plan(), plan()], []

    def train_stage(run, corpus, panel, test_too):
        trained.append(run)
        run.checkpoints.mkdir()
        run.finish({})

    monkeypatch.setattr(training, "_train_stage", train_stage)
    with ThreadPoolExecutor(2) as pool:
        runs = list(pool.map(training._train_cached, plans))
    assert len(trained) == 1 and all(Run(run.folder).finished for run in runs)
