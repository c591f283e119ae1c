"""`sentilab report`, on run folders that are written by hand."""

import csv
import re
from pathlib import Path
from statistics import mean, stdev

import pytest
from sklearn.metrics import f1_score

from sentilab.commands.main import main
from sentilab.files import write_json_lines
from sentilab.runs import Run

MARKUP = "<script>alert(1)</script> 很好 {{ 7*7 }}"
LABELS = ["good", "bad"] * 20


def saved(folder, wrong, corpus="soup", seed=0, rows=40, **model):
    """A classifier that misses its first `wrong` test rows."""
    config = {
        "seed": seed,
        "model": {"name": "msapt", **model},
        "data": {"name": corpus},
        "callbacks": {"selection": {"metric": "val/accuracy"}},
    }
    run, labels = Run.create(folder, config), LABELS[:rows]
    said = ["other" if at < wrong else label for at, label in enumerate(labels)]
    predictions = (
        {"text": f"{corpus} {at} {MARKUP}", "label": label, "prediction": answer}
        | {"scores": {each: float(each == answer) for each in ("good", "bad", "other")}}
        for at, (label, answer) in enumerate(zip(labels, said, strict=True))
    )
    write_json_lines(run.predictions, predictions)
    f1 = f1_score(labels, said, average="macro")
    run.finish({"test/accuracy": 1 - wrong / rows, "test/macro_f1": f1, "val/accuracy": 0.5})
    return run


def rewriter(folder, signature):
    run = Run.create(folder, {"model": {"name": "editor"}, "data": {"name": "soup"}, "judges": {}})
    row = {"text": "<b>Cold</b> soup 很差", "output": "<b>Hot</b> soup 很好", "target": "positive"}
    write_json_lines(run.predictions, [row | {"joint": 0.5}])
    run.note(signature=signature)
    run.finish({"test/joint": 0.5})


def report(*arguments):
    main(["report", *arguments, "-o", "out.csv"])
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_seeds_are_grouped_under_what_varies_and_tested_against_a_baseline():
    for at, (length, seed, wrong) in enumerate([(10, 0, 2), (10, 1, 4), (5, 0, 16), (5, 1, 18)]):
        saved(f"sweep/{at}", wrong, seed=seed, prompt_length=length, follows=2 * length)
    five, ten = report("sweep", "sweep/0")
    assert (five["model.prompt_length"], ten["runs"], five["p"]) == ("5", "2", "")
    assert "model.follows" not in ten
    assert float(ten["mean"]) == pytest.approx(0.925)
    assert float(ten["sd"]) == pytest.approx(stdev([0.95, 0.9]))
    assert float(ten["low"]) < 0.925 < float(ten["high"])
    assert float(ten["lead"]) == pytest.approx(0.35) and float(ten["p"]) < 0.01
    five, ten = report("sweep", "--baseline", "prompt_length=10", "--metric", "macro_f1")
    assert float(five["lead"]) == pytest.approx(float(five["mean"]) - float(ten["mean"]))


def test_the_relative_score_is_the_gain_over_each_corpuss_mean():
    wrong = {"soup": (4, 12), "room": (20, 20), "tea": (0,)}
    for corpus, counts in wrong.items():
        for name, count in zip(("msapt", "ript"), counts, strict=False):
            saved(f"runs/{corpus}{name}", count, corpus, name=name)
    scores = {(row["model.name"], float(row["relative_score"])) for row in report("runs")}
    gain = mean([0.9 / 0.8 - 1, 0])
    assert len(scores) == 2 and dict(scores) == pytest.approx({"msapt": gain, "ript": -gain})


def test_what_does_not_compare_is_refused():
    saved("whole", 1), saved("part", 1, rows=20), rewriter("one", "a"), rewriter("two", "b")
    for arguments, cause in [
        ("whole part", "tested on different rows"),
        ("one two", "signatures differ"),
        ("whole one", "one rewrites text"),
        ("whole nowhere", "nowhere is no run"),
        ("whole --metric joint", "Choose --metric from: test/accuracy"),
        ("whole --baseline ript", "No row is ript"),
        ("whole -o out.txt", "must end in"),
    ]:
        with pytest.raises(SystemExit, match=cause):
            report(*arguments.split())
    assert not Path("out.csv").exists()


def test_text_stays_text_in_every_format():
    for at, prompt in enumerate(["=$a_b$ | 领域 <i>", r"50% & \x"]):
        for length in (1, 2):
            saved(f"sweep/{at}{length}", 3, prompt=prompt, length=length)
    rows = report("sweep", *(f"-oout.{kind}" for kind in ("html", "md", "tex", "svg")))
    page, markdown, latex, plot = (
        Path(f"out.{k}").read_text() for k in ("html", "md", "tex", "svg")
    )
    assert rows[-1]["model.prompt"].startswith("'=")
    assert "&lt;script&gt;alert(1)&lt;/script&gt; 很好 {{ 7*7 }}" in page
    assert not re.search('<script|<i>|(src|href)="(?!data:)', page)
    assert r"=\$a_b\$ \| 领域 \<i\>" in markdown and r"50\% \& \textbackslash{}x" in latex
    assert "=$a_b$ | 领域 &lt;i&gt;" in plot


def test_a_page_marks_a_rewrites_edits():
    rewriter("run", "a")
    main(["report", "run", "-o", "out.html"])
    marked = "&lt;b&gt;<del>Cold</del><ins>Hot</ins>&lt;/b&gt; soup 很<del>差</del><ins>好</ins>"
    assert marked in Path("out.html").read_text()
