"""The editor, trained on sentences that are made of a few words."""

import csv
import json
from itertools import product
from pathlib import Path

import pytest

import sentilab
from sentilab.commands.main import main
from sentilab.errors import UserError
from tests.offline_runs import missing_from

REVIEW = " The  SOUP was bad!\r\nRoom was good. The room was very BAD 😀"


@pytest.fixture(scope="module")
def run(train_rewriter, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    parts = product(
        ("", "the "), ("soup", "room", "text"), ("", " was", " was very"), ("", "!", ".")
    )
    rows = [
        f"{label},{the}{subject}{verb} {word}{stop}"
        for the, subject, verb, stop in parts
        for label, some in (("positive", ("good", "positive")), ("negative", ("bad", "negative")))
        for word in some
    ]
    (folder / "toy.csv").write_text("\n".join(["label,text", *rows]))
    settings = ["trainer.max_epochs=10", "+trainer.check_val_every_n_epoch=10", "data.max_eval=4"]
    settings += ["logger=default"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTILAB_CACHE", str(folder / "cache"))
        return train_rewriter(
            "editor", f"data.path={folder}/toy.csv", *settings, folder=folder / "run"
        )


@pytest.fixture(scope="module")
def model(run):
    return sentilab.load(run.folder)


def test_it_edits_only_the_sentences_that_need_it_and_says_where(model):
    [result] = model.rewrite([REVIEW], "positive")
    assert result.output.replace("positive", "good").replace("POSITIVE", "GOOD") == (
        REVIEW.replace("bad", "good").replace("BAD", "GOOD")
    )
    assert [REVIEW[edit.start : edit.end] for edit in result.edits] == ["bad", "BAD"]
    assert result.confident and result.confidence == min(e.confidence for e in result.edits)


def test_a_text_that_has_the_target_already_is_left_alone(model):
    [result] = model.rewrite(["The soup was good."], "positive")
    assert (result.output, result.edits, result.confident) == (result.text, (), True)


def test_alternatives_differ_and_leave_the_first_as_it_was(model):
    [plain], [more] = (model.rewrite(["Soup was bad."], "positive", alternatives=n) for n in (0, 3))
    assert (plain.output, plain.alternatives) == (more.output, [])
    assert len({more.text, more.output, *(each.output for each in more.alternatives)}) == 5
    with pytest.raises(UserError, match="alternatives"):
        model.rewrite(["Soup was bad."], "positive", alternatives=-1)


def test_a_table_gets_edits_alternatives_and_a_count_of_failures(run, capsys):
    Path("in.csv").write_text("text,edits\nRoom was good.,1\n42,2\n,3\n")
    main(
        [
            "predict",
            str(run.folder),
            "in.csv",
            "-o",
            "out.csv",
            "--target=negative",
            "--alternatives=2",
        ]
    )
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, edited, number, _ = csv.reader(file)
    assert header[2:5] == ["output", "confidence", "confident"] and len({*header}) == 8
    [edit] = json.loads(edited[5])
    assert edited[2] == f"Room was {edit['new']}." and edited[4] == "True" and all(edited[6:])
    assert number == ["42", "2", "42", "0.0", "False", "[]", "", ""]
    assert "no good rewrite, where `confident` is false: 1." in capsys.readouterr().err


def test_a_t5_is_refused(train_rewriter, backbones):
    with pytest.raises(UserError, match="needs a BERT"):
        train_rewriter("editor", f"model.backbone.name={backbones['t5_english']}")


def test_it_logs_what_the_transfer_dashboard_shows(run):
    assert not missing_from(run.folder, "Transfer")
