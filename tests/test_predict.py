"""`sentilab predict` and `sentilab.load`."""

import csv
import json
from pathlib import Path

import pytest

import sentilab
from sentilab import UserError
from sentilab.commands.main import main

LINES = ["good soup", "", "null", '"open', "a\u2028b\x85c", "=1+1", "good soup", "  ", "bad " * 600]


@pytest.fixture(scope="module")
def run(train_toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return str(train_toy("model.generalist=null", model="fast_msapt", folder=folder).folder)


def predicted(run, content, *options):
    Path("in.txt").write_bytes(content)
    main(["predict", run, "in.txt", "-o", "out.jsonl", *options])
    with Path("out.jsonl").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def test_each_line_gives_one_row_in_order(run, capsys):
    rows = predicted(run, "\n".join(LINES).encode())
    assert [row["text"] for row in rows] == LINES
    assert [row["prediction"] is None for row in rows] == [not line.strip() for line in LINES]
    [expected] = sentilab.load(run).predict(["good soup"])
    assert rows[0]["prediction"] == rows[6]["prediction"] == expected.label
    assert rows[0]["score_positive"] == pytest.approx(expected.scores["positive"], abs=1e-5)
    assert "1 texts were longer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ending", "encoding", "options"),
    [
        ("\r\n", "utf-8-sig", []),
        ("\r", "utf-8", []),
        ("\r\n", "utf-16", ["--encoding", "utf-16"]),
        ("\n", "gb18030", ["--encoding", "gb18030"]),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(run, ending, encoding, options):
    lines = ["好吃", "bad room"]
    saved = "".join(line + ending for line in lines).encode(encoding)
    assert predicted(run, saved, *options) == predicted(run, "\n".join(lines).encode())


def test_a_review_is_never_a_formula_in_a_spreadsheet(run):
    Path("in.txt").write_text("=1+1\n-good, very\ngood\n")
    main(["predict", run, "in.txt", "-o", "out.csv"])
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text"] for row in csv.DictReader(file)] == ["'=1+1", "'-good, very", "good"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone.txt"], "gone.txt"),
        (["chinese.txt"], "--encoding gb18030"),
        (["in.txt", "--encoding", "klingon"], "not an encoding"),
        (["in.txt", "--domain", "cars"], "no domain 'cars'"),
        (["in.txt", "--device", "abacus"], "abacus"),
        (["in.txt", "-o", "out.pdf"], "must end in"),
        (["reviews.csv"], "is a table"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(run, arguments, message):
    Path("in.txt").write_text("good\n")
    Path("chinese.txt").write_bytes("好吃".encode("gb18030"))
    Path("out.jsonl").write_text("earlier")
    with pytest.raises(SystemExit, match=message):
        main(["predict", run, "-o", "out.jsonl", *arguments])
    assert Path("out.jsonl").read_text() == "earlier"


@pytest.mark.parametrize(
    ("texts", "domain", "message"),
    [("good", None, "a list"), ([None], None, "a string"), (["a"], ["soup", "room"], "one each")],
)
def test_python_callers_mistakes_are_named(run, texts, domain, message):
    with pytest.raises(UserError, match=message):
        sentilab.load(run).predict(texts, domain)


def test_no_texts_give_no_results(run):
    assert sentilab.load(run).predict([]) == []
