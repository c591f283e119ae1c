"""`sentilab predict` and `sentilab.load`."""

import csv
import itertools
import json
from pathlib import Path

import pytest

import sentilab
from sentilab import UserError
from sentilab.commands.main import main
from sentilab.labelling import Labeller
from sentilab.tables.reading import Table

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
    assert "and were cut: 1." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("ending", "encoding", "options"),
    [
        ("\r\n", "utf-8-sig", []),
        ("\r", "utf-8", []),
        ("\r\n", "utf-16", []),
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
        (["chinese.txt", "--encoding", "utf-8"], "--encoding gb18030"),
        (["in.txt", "--aspects", "food"], "takes whole texts"),
        (["in.txt", "--text-column", "body"], "no column 'body'"),
        (["out.jsonl"], "is the input"),
        (["in.txt", "--encoding", "klingon"], "not an encoding"),
        (["in.txt", "--domain", "cars"], "no domain 'cars'"),
        (["in.txt", "--device", "abacus"], "abacus"),
        (["in.txt", "-o", "out.pdf"], "must end in"),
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


def test_json_lines_come_back_exact(run, capsys):
    rows = [{"text": "=good \ud83d", "n": [1, {"a": None}]}, {}, {"text": 5, "late": 10**20}]
    Path("in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    main(["predict", run, "in.jsonl"])
    written = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [{key: out[key] for key in row} for row, out in zip(rows, written, strict=True)] == rows
    assert [out["prediction"] is None for out in written] == [False, True, False]


def test_rows_are_read_no_further_ahead_than_a_chunk(run):
    endless = ((line, {"text": "good"}) for line in itertools.count())
    columns = {"text": "text", "aspect": None, "domain": None}
    labeller = Labeller(sentilab.load(run), Table("", ["text"], endless), columns, {"": None}, None)
    assert next(labeller.rows(at_once=10))["prediction"]
    assert next(endless)[0] <= 11


def test_a_row_in_another_script_gets_no_guess_and_stops_nothing(run, capsys):
    rows = predicted(run, ("good soup\n" * 1024 + "очень вкусно\n").encode())
    assert [row["prediction"] is None for row in rows] == [False] * 1024 + [True]
    assert "for another script: 1." in capsys.readouterr().err
