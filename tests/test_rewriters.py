"""What every rewriter in conf/model must do, and the commands around them."""

import csv
import json
import shutil
from pathlib import Path

import pytest

import sentilab
from sentilab.commands.main import main
from sentilab.datamodules.examples import Example, Task
from sentilab.errors import UserError
from sentilab.lightning_modules.rewriter import Rewriter
from sentilab.runs import Run
from tests.conftest import models

TEXTS = ["soup good", "The room was very bad. " * 40, "", "very good soup", "42!"]
KEYS = ["joint", "accuracy", "self_bleu", "perplexity", "con", "unchanged"]
CASES = [
    pytest.param((model, device), id=f"{model}-{device}", marks=marks)
    for device, marks in (("cpu", ()), ("gpu", pytest.mark.gpu))
    for model in models(Rewriter)
]


@pytest.fixture(scope="module", params=CASES)
def run(request, train_rewriter, tmp_path_factory):
    model, device = request.param
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILAB_CACHE", str(tmp_path_factory.mktemp("cache")))
        return train_rewriter(model, f"trainer={device}", folder=tmp_path_factory.mktemp("run"))


def saved_rows(run):
    rows = map(json.loads, run.predictions.read_text().splitlines())
    own = ("explanation", "edits", "confidence", "confident")
    return [{key: value for key, value in row.items() if key not in own} for row in rows]


def test_it_flips_a_toy_task(run):
    flips = run.config["model"]["name"] != "copy"
    for split in ("val", "test"):  # the models are tiny, and so is the judge
        assert run.metrics[f"{split}/flipped"] == pytest.approx(float(flips), abs=0.1)
    assert (run.metrics["test/joint"] > 0) == flips
    assert {f"test/{side}{key}" for key in KEYS for side in ("", "to_positive/")} <= {*run.metrics}


def test_an_exported_run_gives_the_saved_outputs(run):
    main(["export", str(run.folder), "moved"])
    rows = saved_rows(run)
    results = sentilab.load("moved").rewrite([r["text"] for r in rows], [r["target"] for r in rows])
    assert [result.output for result in results] == [row["output"] for row in rows]


def test_an_output_does_not_depend_on_its_batch(run):
    model = sentilab.load(run.folder)
    alone = [model.rewrite([text], target="positive")[0] for text in TEXTS]
    assert model.rewrite(TEXTS, target="好评") == alone
    assert [alone[2].output, alone[4].output] == ["", "42!"]


def test_its_outputs_and_its_run_score_as_it_did(run, tiny_judges, toy_file):
    data = ["data=file", f"data.path={toy_file}"]
    main(["evaluate", *data, f"outputs={run.outputs}", *tiny_judges, "run_dir=files"])
    main(["evaluate", f"run={run.folder}", f"against={run.folder}", *tiny_judges, "run_dir=again"])
    own = {key: value for key, value in run.metrics.items() if key.startswith("test/")}
    assert Run("files").metrics.items() <= own.items() < Run("again").metrics.items()
    assert {f"test/{key}" for key in KEYS} <= Run("files").metrics.keys()
    assert Run("files").manifest["signature"] == run.manifest["signature"]
    assert saved_rows(Run("files")) == saved_rows(run)
    assert Run("again").metrics["test/lead/joint_p"] == 1


def test_a_table_gets_an_output_column(run):
    Path("in.csv").write_text('output,review\n1,"=Soup was\nbad"\n2,\n')
    main(["predict", str(run.folder), "in.csv", "-o", "out.csv", "--target", "Positive"])
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, first, blank = csv.reader(file)
    [expected] = sentilab.load(run.folder).rewrite(["=Soup was\nbad"], "positive")
    assert header[:2] == ["output", "review"] and first[0] == "1" and blank[:3] == ["2", "", ""]
    assert first[2].removeprefix("'") == expected.output and not first[2].startswith("=")


def test_a_wrong_call_names_the_right_one(run):
    model = sentilab.load(run.folder)
    for call, message in [
        (lambda: model.predict(["good"]), "Use rewrite"),
        (lambda: model.rewrite(["good"]), "target=positive or"),
        (lambda: model.rewrite(["good"], "neutral"), "'neutral' is no sentiment"),
        (lambda: model.rewrite("good", "negative"), "takes a list"),
        (lambda: model.rewrite(["很好"], "negative"), "rewrites en text"),
    ]:
        with pytest.raises(UserError, match=message):
            call()
    with pytest.raises(SystemExit, match="--target positive or"):
        main(["predict", str(run.folder)])


class Warmer(Rewriter):
    def transfer(self, sentences, targets):
        assert max(map(len, sentences)) <= self.max_tokens
        return [tuple({"cold": "hot"}.get(word, word) for word in each) for each in sentences]


def test_a_review_is_rewritten_sentence_by_sentence_and_joined_as_it_was():
    method = Warmer(Task(("negative", "positive"), (), "en"), max_tokens=12)
    review = " Cold soup at Dr. Wu’s, $4.50!!\r\n\r\nWe left.  很冷 cold。 The tea was COLD 😀 "
    [answer] = method.answers(method.collate([Example("1", review, "negative")]))
    assert answer.output == review.replace("Cold", "Hot").replace("COLD", "HOT")


def test_retrieval_ignores_polar_words_and_damage_is_named(train_rewriter):
    run = train_rewriter("retrieve")
    [result] = sentilab.load(run.folder).rewrite(["Room bad bad."], "positive")
    assert result.output.startswith("Room ") and result.output.endswith("good")
    with pytest.raises(UserError, match="model=editor gives alternatives"):
        sentilab.load(run.folder).rewrite(["Room bad."], "positive", alternatives=1)
    (run.folder / "sentences.json").write_text("{")
    with pytest.raises(UserError, match="damaged"):
        sentilab.load(run.folder)


def test_the_sample_loses_its_neutral_rows_and_shows_rewrites(tiny_judges, capsys):
    main(["train", "model=retrieve", *tiny_judges, "run_dir=run"])
    assert Run("run").read("task.json")["labels"] == ["negative", "positive"]
    assert Run("run").metrics["test/rows"] == 12
    shown = capsys.readouterr().out
    assert "Signature: test:" in shown and "new sentence" in shown and "--target" in shown


def test_chinese_judges_are_tuned_once_whatever_the_run_samples(tiny_judges, backbones, tmp_path):
    judges = [f"judges.{key}={backbones['bert']}" for key in ("transformer", "language_model")]
    common = ["train", "model=copy", "data=sample_zh", *tiny_judges[2:], *judges]
    main([*common, "run_dir=all"])
    main([*common, "data.max_train=4", "seed=3", "run_dir=few"])
    assert Run("all").manifest["signature"] == Run("few").manifest["signature"]
    assert len(list(tmp_path.glob("cache/judges/*/metrics.json"))) == 1
    assert Run("all").metrics["test/self_bleu"] == pytest.approx(100)


def test_another_file_is_judged_by_the_runs_own_corpus(train_rewriter, tiny_judges):
    run = train_rewriter("retrieve", folder="run")
    Path("new.csv").write_text("text,stars\nsoup was good good,5\nroom was bad bad,1\nroom,3\n")
    main(["evaluate", "run=run", "data=file", "data.path=new.csv", *tiny_judges, "run_dir=new"])
    assert Run("new").metrics["test/accuracy"] == 1 and Run("new").metrics["test/rows"] == 2
    assert Run("new").manifest["signature"] != run.manifest["signature"]


def test_labels_of_unknown_polarity_must_be_named(train_rewriter, toy_file):
    path = Path(shutil.copy(toy_file, "codes.csv"))
    path.write_text(path.read_text().replace("positive", "A").replace("negative", "B"))
    with pytest.raises(UserError, match="needs a negative and a positive"):
        train_rewriter("copy", f"data.path={path}")
    run = train_rewriter(
        "retrieve", f"data.path={path}", "data.label_names={A:positive,B:negative}"
    )
    assert run.metrics["test/accuracy"] == 1


def test_two_processes_rewrite_and_score_as_one(train_rewriter):
    settings = ["data.max_eval=5", "data.eval_batch_size=2"]
    two = train_rewriter("retrieve", *settings, "trainer=ddp", "trainer.accelerator=cpu")
    assert two.metrics == train_rewriter("retrieve", *settings).metrics


def test_two_processes_train_from_scratch(train_rewriter):
    run = train_rewriter(
        "balance_ctat", "trainer=ddp", "trainer.accelerator=cpu", "data.batch_size=12"
    )
    assert run.manifest["trained_with"]["devices"] == 2 and run.metrics["val/flipped"] == 1
