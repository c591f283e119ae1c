"""`data=file`, from the file to a run and back to a labelled file."""

import json
from pathlib import Path

import pytest

import sentilab
from sentilab import UserError
from sentilab.commands.main import main
from sentilab.commands.overrides import as_hydra_expects
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus, settled
from sentilab.datamodules.labels import words_by_label
from sentilab.runs import Run
from tests.test_tables import delimited, read, workbook

POLAR = {"negative": "no", "neutral": "so-so", "positive": "yes"}


def settle(content, *more, name="我的 评论.csv"):
    if content is not None:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    typed = as_hydra_expects(["data=file", f"data.path={name}", *more])
    return settled(compose_config(typed)["data"])


def labelled(*labels, header="text,label", times=10):
    rows = [f"review {n} {i},{label}" for n, label in enumerate(labels) for i in range(times)]
    return "\n".join([header, *rows]) + "\n"


@pytest.mark.parametrize(
    ("column", "spelled", "labels", "words"),
    [
        ("label", ["Positive ", "positive", "NEG", "pos"], ["NEG", "positive"], ["no", "yes"]),
        ("情感", ["好评", "差评", "中评"], ["差评", "中评", "好评"], ["no", "so-so", "yes"]),
        ("label", ["1", "0.0", "N/A"], ["0", "1"], ["no", "yes"]),
        ("label", ["+1", "0", "-1"], ["-1", "0", "1"], ["no", "so-so", "yes"]),
        ("label", ["1", "2", "3", "4.0", "5"], list(POLAR), ["no", "so-so", "yes"]),
        ("Stars", ["2", "4"], ["negative", "positive"], ["no", "yes"]),
        ("label", ["1 star", "★★★☆☆", "4星"], list(POLAR), ["no", "so-so", "yes"]),
        (
            "CLASS",
            ["Joy", "deep_anger", "bad"],
            ["bad", "Joy", "deep_anger"],
            ["no", "joy", "deep anger"],
        ),
    ],
)
def test_labels_get_the_right_words(column, spelled, labels, words):
    corpus = build_corpus(settle(labelled(*spelled, header=f"Review Text,{column}")))
    assert (
        list(corpus.labels) == labels == sorted({r.label for r in corpus.train}, key=labels.index)
    )
    assert list(words_by_label(corpus.labels, POLAR).values()) == words


def test_stars_fall_into_the_right_classes_unless_the_user_says_otherwise():
    stars = labelled(1, 2, 3, 4, 5, times=1)
    expected = ["negative", "negative", "neutral", "positive", "positive"]
    assert [row.label for row in build_corpus(settle(stars)).rows("train")] == expected
    own = build_corpus(settle(stars, "data.label_names={3:null,5:superb}"))
    assert [row.label for row in own.rows("train")] == [*expected[:2], "positive", "superb"]


@pytest.mark.parametrize(
    ("scale", "stray"), [((1, 2, 5), "80"), ((1, 5), "about 1"), ((0, 1), "total")]
)
def test_a_stray_value_does_not_turn_a_scale_into_codes(scale, stray):
    content = f"{labelled(*scale)}all,{stray}\nbroken,#DIV/0!\n"
    with pytest.raises(UserError, match=f"the value '{stray}' among"):
        settle(content)
    assert len(settle(content, f"data.label_names={{{stray}:null}}")["labels"]) == 2


@pytest.mark.parametrize("codes", [["A", "B"], ["1", "2"], ["0", "1", "2"], ["c_1", "c_2"]])
def test_codes_ask_for_words(codes):
    labels = settle(labelled(*codes))["labels"]
    with pytest.raises(UserError, match=f"model.label_words={{{codes[0]}:WORD"):
        words_by_label(labels, POLAR)
    assert words_by_label(labels, {code: f"w{code}" for code in codes})[codes[1]] == f"w{codes[1]}"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("review,comment,label\na,b,1\n", r"several .*'review', 'comment'(.|\n)*data.text_column="),
        ("words,mood\na,1\n", r"Its columns are \['words', 'mood'\]"),
        (labelled("good"), "gives 1 labels"),
        (labelled(*(f"x{n}" for n in range(60))), "gives 60 labels"),
        ("text\ngood\n", "texts and no labels"),
    ],
)
def test_an_unclear_file_is_refused(content, message):
    with pytest.raises(UserError, match=message):
        settle(content)


def test_named_columns_win_and_the_language_is_recognised():
    content = "原文 (中文),comment,类别\n好吃 nice,a,好评\n难吃,b,差评\n"
    data = settle(content, "data.text_column=原文 (中文)", "data.label_column=类别")
    assert (data["language"], data["domain_column"]) == ("zh", None)
    assert settle(content, "data.label_column=类别")["language"] == "en"


def test_incomplete_rows_are_counted_with_their_lines():
    content = 'Title\ntext,label\n"two\nlines",0\n,1\n\nno label,\n' + labelled(0, 1, header="")
    corpus = build_corpus(settle(content))
    said = corpus.describe("train", "validation", "test")
    assert "2 rows without a text or a label" in said and "我的 评论.csv: line 5, 7." in said
    assert len(corpus.train) + len(corpus.validation) + len(corpus.test) == 21


def test_a_messy_file_is_split_as_the_clean_one():
    header, *rows = [line.split(",") for line in labelled("positive", "negative").splitlines()]
    messy = [
        ["Export"],
        [],
        header,
        *([f" {t}", f"{label.title()} "] for t, label in rows[:5]),
        [],
        *rows[5:],
    ]
    forms = {"a.csv": delimited(messy, delimiter=";").encode("utf-16"), "a.xlsx": workbook(a=messy)}
    forms["clean.csv"] = delimited([header, *rows])
    splits = [build_corpus(settle(content, name=name)) for name, content in forms.items()]
    first, *others = ([[(r.text, r.label) for r in s] for s in (c.train, c.test)] for c in splits)
    assert others == [first, first]


def test_separate_files_and_folders_of_lines():
    Path("lines").mkdir()
    for label in ("pos", "neg"):
        Path(f"lines/{label}.txt").write_text("".join(f"{label}, {n}\n" for n in range(10)))
    Path("more").mkdir()
    Path("more/Positive.txt").write_text("pos, 1\n")
    corpus = build_corpus(settle(None, "data.test_path=more", name="lines"))
    assert [(row.text, row.label) for row in corpus.test] == [("pos, 1", "pos")]
    assert len(corpus.train) + len(corpus.validation) == 19


def train(backbones, *more):
    common = ["data=file", f"model.backbone.name={backbones['bert']}", "logger=none", "run_dir=run"]
    main(["train", *common, "trainer=cpu", "trainer.precision=32-true", *more])
    return Run("run")


def test_skewed_labels_select_on_macro_f1_and_scores_are_calibrated(backbones, capsys):
    Path("a.csv").write_text(labelled("A", "A", "A", "B"))
    run = train(backbones, "data.path=a.csv", "model=finetune", "trainer.max_epochs=1")
    assert run.config["callbacks"]["selection"]["metric"] == "val/macro_f1"
    assert run.metrics["test/majority_accuracy"] == 0.75
    assert "majority_accuracy" in capsys.readouterr().out
    predictor = sentilab.load("run")
    [calibrated] = predictor.predict(["good"])
    del predictor.method.choices["temperature"]
    [raw] = predictor.predict(["good"])
    odds = [result.scores["A"] / result.scores["B"] for result in (raw, calibrated)]
    assert odds[1] == pytest.approx(odds[0] ** (1 / run.metrics["val/temperature"]), rel=1e-3)

    Path("b.csv").write_text("label,text\nb,one\na,two\nb,three\n")
    main(["evaluate", "run=run", "data=file", "data.path=b.csv", "run_dir=again"])
    assert Run("again").metrics["test/rows"] == 3


def test_a_domain_column_gives_a_prompt_each_and_routes_rows(backbones, toy_file, capsys):
    own = toy_file.read_text().replace("positive", "好评").replace("negative", "差评")
    Path("a.csv").write_text(own.replace("domain,label,text", "Category,情感,said"))
    settings = ["data.text_column=said", "model.generalist=sample_mixed", "trainer.max_epochs=1"]
    run = train(backbones, "data.path=a.csv", "model=fast_msapt", *settings)
    assert "差评 -> negative; 好评 -> positive" in capsys.readouterr().err
    assert "test/soup/accuracy" in run.metrics

    rows = [["id", "said", "Category", "prediction"]]
    rows += [[n, "good", domain, "mine"] for n, domain in enumerate(["Soup ", "room", "car", None])]
    Path("new.xlsx").write_bytes(workbook(a=rows))
    main(["predict", "run", "new.xlsx", "-o", "out.xlsx"])
    header, *labelled_rows = read("out.xlsx", Path("out.xlsx").read_bytes(), names=["said"])
    assert header == [*rows[0], "prediction_2", "score_差评", "score_好评"]
    assert [row[:4] for row in labelled_rows] == rows[1:]
    expected = sentilab.load("run").predict(["good"] * 4, ["soup", "room", None, None])
    assert [row[-1] for row in labelled_rows] == pytest.approx(
        [r.scores["好评"] for r in expected], abs=1e-5
    )
    assert expected[0].scores != expected[1].scores
    assert "the run lacks, which got the mean of its domains: 1." in capsys.readouterr().err

    Path("b.jsonl").write_text(
        "".join(json.dumps({"text": f"t{n}", "label": n}) + "\n" for n in (0, 1))
    )
    main(["evaluate", "run=run", "data=file", "data.path=b.jsonl", "run_dir=again"])
    assert list(Run("again").read("confusion.json")) == ["差评", "好评"]
