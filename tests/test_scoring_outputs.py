"""`evaluate.py outputs=DIR`, on a small corpus laid out as Yelp's is."""

from pathlib import Path

import pytest
import sacrebleu

from sentilab.commands.main import main
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.rewrites import ReferenceFile, read_outputs, read_references
from sentilab.runs import Run
from sentilab.settings import checked
from sentilab.text.tokens import words
from tests.conftest import CORPORA

THINGS = ["soup", "room", "text", "domain"]
CONFIG = """
defaults: [_corpus, _self_]
_target_: sentilab.datamodules.readers.Lines
name: small
language: en
train: [{path: train.0, label: negative}, {path: train.1, label: positive}]
test: [{path: test.0, label: negative}, {path: test.1, label: positive}]
references:
  - [{path: a.0, label: negative, paired: true}, {path: a.1, label: positive, paired: true}]
  - [{path: b.0, label: negative}, {path: b.1, label: positive}]
"""


def write(path, lines, ending="\n", encoding="utf-8"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes("".join(line + ending for line in lines).encode(encoding))


def system(folder, frame, **saving):
    for side, word in enumerate(("good", "bad")):
        write(f"{folder}/{side}.txt", [frame.format(thing, word) for thing in THINGS], **saving)
    return f"outputs={folder}"


@pytest.fixture
def score(tiny_judges):
    write("conf/data/small.yaml", [CONFIG])
    for side, (own, other) in enumerate([("bad", "good"), ("good", "bad")]):
        sources = [f"the {thing} was {own} ." for thing in THINGS]
        write(f"data/train.{side}", [f"{a} {b} was {own}" for a in THINGS for b in THINGS])
        write(f"data/test.{side}", sources)
        pairs = [f"{s} \t{s.replace(own, other).capitalize()}" for s in sources]
        write(f"data/a.{side}", reversed(pairs))
        write(f"data/b.{side}", [f"a very {other} {thing} ." for thing in THINGS])

    def run(*arguments):
        folder = f"scores{len(list(Path().glob('scores*')))}"
        own = ["--config-dir", "conf", "data=small", f"run_dir={folder}"]
        main(["evaluate", *own, *tiny_judges, *arguments])
        return Run(folder)

    return run


def test_references_are_joined_on_their_source_and_never_score_themselves(score):
    near = score(system("near", "the {} was {} , so ."))
    assert near.metrics["test/ref1_bleu_4"] == pytest.approx(25)
    human = score(system("human", "The {} was {}."))
    assert human.metrics["test/ref_bleu"] < 30
    assert "refs:1" in human.manifest["signature"] and "refs:2" in near.manifest["signature"]


def test_a_file_as_windows_saves_it_scores_the_same(score):
    clean = score(system("clean", "our {} was n't {} ."))
    system("结果 1", "Our {} wasn’t {}. ", ending="\r\n", encoding="utf-16")
    write(
        "结果 1/1.txt",
        [*Path("clean/1.txt").read_text().splitlines(), "", ""],
        encoding="utf-8-sig",
    )
    assert score("outputs=结果 1").metrics == clean.metrics


def test_a_paired_test_finds_the_better_system(score):
    system("copies", "the {} was here .")
    metrics = score(system("flips", "our {} was {} ."), "against=copies").metrics
    assert metrics["test/lead/joint"] > 0 and metrics["test/lead/joint_p"] < 0.05


def test_part_of_the_test_set_takes_its_own_lines(score):
    run = score(system("all", "our {} was {} ."), "data.max_eval=4")
    assert run.metrics["test/rows"] == 4 and run.metrics["test/self_bleu_1"] == pytest.approx(60)


@pytest.mark.parametrize(
    ("path", "lines", "message"),
    [
        ("some/1.txt", ["a"] * 3, r"some/1.txt has 3 lines, for 4 test sentences from test.1"),
        ("some/0.txt", ["a"] * 5, r"some/0.txt has 5 lines"),
        ("data/b.0", ["a"] * 3, r"b.0 has 3 lines, for 4 test sentences from test.0"),
        ("data/a.0", ["a\tb"] * 4, r"a.0 has no rewrite of test.0:1"),
    ],
)
def test_misaligned_files_are_refused_by_name(score, path, lines, message):
    outputs = system("some", "{} {}")
    write(path, lines)
    with pytest.raises(SystemExit, match=message):
        score(outputs)
    assert not list(Path().glob("scores*"))


def test_outputs_in_another_order_get_a_warning(score, capsys):
    for side in "01":
        write(f"shuffled/{side}.txt", THINGS[1:] + THINGS[:1])
    score("outputs=shuffled")
    assert "Check their order" in capsys.readouterr().err


def test_a_judge_without_sentiment_labels_is_refused(score, backbones):
    with pytest.raises(SystemExit, match="not negative and positive"):
        score(system("some", "{} {}"), f"judges.transformer={backbones['bert']}")


@pytest.mark.corpora
@pytest.mark.parametrize(
    ("name", "references", "expected"),
    [("DualRL", 4, 55.0), ("LEWIS", 4, 51.8), (None, 4, 64.2), ("DualRL", 1, 27.9)],
)
def test_bleu_of_published_outputs(name, references, expected):
    if not (systems := CORPORA.parent / "system_outputs/yelp").exists():
        pytest.skip("no published outputs beside the corpora")
    data = compose_config(["data=yelp"])["data"]
    corpus, sets = build_corpus(data), checked(data["references"], list[list[ReferenceFile]], "")
    outputs = read_outputs(systems / name, corpus) if name else {r.id: r.text for r in corpus.test}
    texts = [outputs, *(read_references(files, corpus) for files in sets[:references])]
    own, *others = ([" ".join(words(some[row.id])) for row in corpus.test] for some in texts)
    bleu = sacrebleu.corpus_bleu(own, others, tokenize="none", force=True)
    assert bleu.score == pytest.approx(expected, abs=0.5)
