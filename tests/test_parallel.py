"""Every trainable model in two processes, and sweeps through Hydra's optional plugins."""

from pathlib import Path

import pytest
import yaml

from sentilab.commands.main import main
from sentilab.runs import Run
from tests.test_contract import rates

pytestmark = pytest.mark.slow

DDP = ("trainer=ddp", "trainer.accelerator=cpu")


@pytest.mark.parametrize("model", ["editor", "prompt_transfer", "ctat", "smrfgan"])
def test_a_rewriter_learns_in_two_processes_and_tests_as_in_one(model, train_rewriter, tiny_judges):
    run = train_rewriter(model, *DDP, "data.batch_size=12", "data.max_eval=7")
    assert run.manifest["trained_with"]["devices"] == 2 and run.metrics["val/flipped"] == 1
    main(["evaluate", f"run={run.folder}", *tiny_judges, "run_dir=one"])
    assert Run("one").metrics == pytest.approx(
        {key: run.metrics[key] for key in Run("one").metrics}
    )
    for name in ("0.txt", "1.txt"):
        assert (Run("one").outputs / name).read_text() == (run.outputs / name).read_text()


@pytest.mark.parametrize("model", ["fast_msapt", "sa_spot", "finetune", "implicit_prompt"])
def test_a_classifier_learns_in_two_processes(model, train_toy):
    schedule = ("trainer.max_epochs=40", "data.batch_size=4")
    run = train_toy(*DDP, *rates(model, "bert"), *schedule, model=model)
    assert run.manifest["trained_with"]["devices"] == 2 and run.metrics["test/accuracy"] == 1


@pytest.mark.parametrize(
    ("plugin", "launcher"), [("joblib", "joblib"), ("submitit", "submitit_local")]
)
def test_parallel_jobs_share_one_generalist(plugin, launcher, toy_arguments, tmp_path):
    pytest.importorskip(f"hydra_plugins.hydra_{plugin}_launcher")
    main(["train", "-m", *toy_arguments("seed=0,1"), f"hydra/launcher={launcher}", "run_dir=sweep"])
    assert len(list(Path("sweep").glob("seed=*/metrics.json"))) == 2
    assert len(list(tmp_path.glob("cache/generalists/*/metrics.json"))) == 1


def test_optuna_gets_the_selected_validation_score(toy_arguments):
    pytest.importorskip("hydra_plugins.hydra_optuna_sweeper")
    search = [
        "hydra/sweeper=optuna",
        "hydra.sweeper.direction=maximize",
        "hydra.sweeper.n_trials=3",
    ]
    arguments = toy_arguments("model.lr=interval(0.0001,0.1)", model="ript")
    main(["train", "-m", *arguments, *search, "run_dir=sweep"])
    best = yaml.safe_load(Path("sweep/optimization_results.yaml").read_text())["best_value"]
    assert best == max(Run(job).metrics["val/accuracy"] for job in Path("sweep").glob("lr=*/"))
