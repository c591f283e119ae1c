"""train.py and evaluate.py, as users type them."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from huggingface_hub import constants
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

import sentilab
from sentilab.commands.main import main
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import compose_config
from sentilab.lightning_modules.method import Method
from sentilab.runs import Run
from sentilab.settings import argument_types, target_class
from sentilab.signatures import declared_types
from tests.conftest import models
from tests.offline_runs import wandb_records
from tests.tiny import ROOT


def script(name, *arguments, **options):
    command = [sys.executable, *([ROOT / name] if name.endswith(".py") else ["-m", name])]
    return subprocess.run([*command, *arguments], capture_output=True, text=True, **options)


@given(st.text("数据 =/\\'\",[](){}:#~a1", min_size=1).map(lambda path: f"x{path}"))
def test_a_path_works_as_typed(path):
    assert compose_config(as_hydra_expects([f"run_dir={path}"]))["run_dir"] == path


@pytest.mark.parametrize("label", ["A", "0", "-1", "1.5", "很 好", "true", "very good", "a/b"])
@pytest.mark.parametrize("form", ["model.label_words={{{}:好}}", "model.label_words.{}=好"])
def test_any_label_can_be_given_a_word(label, form):
    model = compose_config(as_hydra_expects([form.format(label)]))["model"]
    assert model["label_words"][label] == "好" and model["label_words"]["neutral"] == "auto"


def test_chinese_and_yes_need_no_quotes():
    typed = ["model.label_words={positive:好,negative:no}", "model.answer_cue=很"]
    model = compose_config(as_hydra_expects(typed))["model"]
    assert model["label_words"] == {"positive": "好", "negative": "no", "neutral": "auto"}
    assert model["answer_cue"] == "很"


@pytest.mark.parametrize("name", sorted(p.stem for p in ROOT.glob("conf/experiment/[!_]*.yaml")))
def test_a_preset_is_a_general_sweep_or_is_named_for_its_model(name):
    model = compose_config([f"experiment={name}"])["model"]["name"]
    assert name.endswith("_sweep") or name.startswith(model)


@pytest.mark.parametrize("arguments", [["--help"], ["train", "--help"], ["predict", "--help"]])
def test_help_imports_no_torch(arguments):
    done = script("sentilab", *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and done.stdout
    assert "torch._C" not in imported(done)


def imported(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


@pytest.mark.parametrize(
    "mistake",
    [
        "model.lr=-1",
        "model=prompt_transfer model.ranking=best",
        "data.max_train=0",
        "trainer.max_epochs=many",
    ],
)
def test_a_bad_value_is_refused_before_torch_is_imported(mistake):
    done = script("train.py", *mistake.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert f"Error: {mistake.split()[-1].partition('=')[0]} cannot be" in done.stderr
    assert {"torch", "torch._C", "hydra"} & imported(done) == {"hydra"}


@pytest.mark.parametrize("name", models(Method))
def test_the_types_in_a_methods_source_are_those_of_its_class(name):
    section = compose_config([f"model={name}"])["model"]
    real = argument_types(target_class(section, "model", Method))
    read = declared_types(section["_target_"], section)
    assert read.keys() == real.keys() & section.keys() - {"backbone"}
    for key, kind in read.items():
        assert TypeAdapter(kind).json_schema() == TypeAdapter(real[key]).json_schema()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "model=msapy"], "Choose from: .*msapt"),
        (["train", "model.prompt_lenght=5"], "prompt_lenght"),
        (["train", "resume=nowhere"], "not a run folder"),
        (["train", "resume=nowhere", "seed=1"], "resume= alone"),
        (["train", "what is this"], "--help"),
        (["evaluate"], "run=DIR"),
        (["train", "data=file"], "data.path=FILE"),
        (["train", "data=file", "data.path=gone.csv"], "no file .*gone.csv"),
        (["train", "model=implicit_prompt", "data=waimai"], "waimai has none"),
        (["train", "model=msapt", "data=semeval_laptop"], "Choose model=implicit_prompt"),
    ],
)
def test_a_mistake_gets_a_short_message(arguments, message, capsys):
    with pytest.raises(SystemExit, match=message) as stopped:
        main(arguments)
    assert len(str(stopped.value).splitlines()) <= 2 and not capsys.readouterr().err


def test_train_then_predict_in_new_processes(toy_arguments, tmp_path):
    trained = script("train.py", *toy_arguments("run_dir=结果/a b=1", "+data.try_on=['[b] soup']"))
    assert trained.returncode == 0, trained.stderr
    assert "accuracy (95% interval)" in trained.stdout and "[b] soup" in trained.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cache", "结果"]
    *_, printed, _ = shlex.split(trained.stdout.splitlines()[-1])
    saved = json.loads(Run(printed).predictions.read_text().splitlines()[0])
    options = {"input": saved["text"], "env": os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}}
    done = script("sentilab", "predict", printed, "--domain", saved["domain"], **options)
    for_training = {
        "pytorch_lightning.trainer.trainer",
        "wandb",
        "hydra",
        "matplotlib",
        "scipy.signal",
    }
    assert "torch._C" in imported(done) and not for_training & imported(done)
    assert done.returncode == 0 and "Warning" not in done.stderr
    assert script("sentilab", "predict", "nowhere").returncode == 1
    score = json.loads(done.stdout)["score_positive"]
    assert score == pytest.approx(saved["scores"]["positive"], abs=1e-5)


def test_evaluate_repeats_the_runs_own_test(train_toy):
    run = train_toy(model="fast_msapt")
    main(["evaluate", f"run={run.folder}", "run_dir=again", "trainer=cpu"])
    assert Run("again").metrics.items() < run.metrics.items()
    assert Run("again").predictions.read_text() == run.predictions.read_text()


def test_evaluate_on_other_data_leaves_out_what_was_trained_on(train_toy, backbones):
    arguments = ["model=ript", f"model.backbone.name={backbones['bert']}", "trainer.max_epochs=0"]
    main(["train", *arguments, "run_dir=run", "logger=none"])
    main(["evaluate", "run=run", "data=sample", "data.held_out_share=0.49", "run_dir=more"])
    assert Run("more").metrics["test/rows"] == 36
    assert Run("more").manifest["dropped_rows"] == {"test rows that the model was trained on": 9}
    with pytest.raises(SystemExit, match="in the run's language"):
        main(["evaluate", "run=run", "data=sample_zh"])
    with pytest.raises(SystemExit, match="cannot predict"):
        main(["evaluate", f"run={train_toy(model='ript').folder}", "data=sample"])


@pytest.mark.parametrize(
    "data", ["sample_zh", pytest.param("chnsenticorp", marks=pytest.mark.corpora)]
)
def test_the_chinese_default_on_a_tiny_mengzi(backbones, tmp_path, monkeypatch, data):
    repository, commit = tmp_path / "hub/models--Langboat--mengzi-t5-base", "a" * 40
    shutil.copytree(backbones["mengzi"], repository / "snapshots" / commit)
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text(commit)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    sizes = ["data.max_train=40", "data.max_eval=20", "model.generalist.max_train=30"]
    chosen = ["model/backbone=mengzi_t5"] if data == "sample_zh" else []
    main(["train", "model=msapt", f"data={data}", *chosen, *sizes, "trainer.max_epochs=1"])
    [run] = map(Run, Path("runs").iterdir())
    assert run.manifest["backbone"]["name"] == "Langboat/mengzi-t5-base"
    assert run.manifest["backbone"]["revision"] == commit
    assert sentilab.load(run.folder).predict(["很好"])[0].label in run.read("task.json")["labels"]


@pytest.mark.hub
def test_mengzi_itself():
    main(["train", "data=sample_zh", "model/backbone=mengzi_t5", "run_dir=run"])
    results = sentilab.load("run").predict(["太好吃了，非常满意！", "又贵又难吃，再也不来了。"])
    assert [result.label for result in results] == ["positive", "negative"]


def test_two_processes_train_both_stages_as_one_would(toy_arguments, train_toy):
    common = ["data.max_eval=5", "data.eval_batch_size=2", "trainer.max_epochs=3"]
    settings = [*common, "trainer=ddp", "trainer.accelerator=cpu", "logger=default"]
    done = script("train.py", *toy_arguments(*settings, model="fast_msapt"), "run_dir=run")
    assert done.returncode == 0, done.stderr
    run = Run("run")
    assert [r.manifest["trained_with"]["devices"] for r in (run, run.generalist)] == [2, 2]
    common += ["trainer.accumulate_grad_batches=2", "model.generalist=run/generalist"]
    two, one = (
        torch.load(each.last_checkpoint, weights_only=True)
        for each in (run, train_toy(*common, model="fast_msapt"))
    )
    assert two["global_step"] == one["global_step"] == 3 * 4
    torch.testing.assert_close(two["state_dict"], one["state_dict"], atol=1e-4, rtol=0)
    assert run.metrics["val/rows"] == run.metrics["test/rows"] == 5
    assert wandb_records("run")
    main(["evaluate", "run=run", "run_dir=alone", "trainer=cpu"])
    assert Run("alone").metrics.items() < run.metrics.items()
    assert Run("alone").predictions.read_text() == run.predictions.read_text()


def test_an_auto_that_nothing_fills_in_is_refused(train_toy):
    with pytest.raises(sentilab.UserError, match="seed cannot be 'auto'"):
        train_toy("seed=auto")
