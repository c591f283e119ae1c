"""Readers, splits and leaks, on files made here."""

import csv
import zipfile
from collections import Counter

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scripts.held_out import corpus
from sentilab import UserError
from sentilab.datamodules.batching import shuffled
from sentilab.datamodules.corpus import File, build_corpus
from sentilab.datamodules.examples import Example, text_digest
from sentilab.datamodules.mixture import Union
from sentilab.datamodules.readers import Nlpcc, Table
from sentilab.datamodules.sampling import carve, subsample
from tests.tiny import ROOT

BINARY = {"name": "own", "language": "en", "labels": ["negative", "positive"], "domain": "any"}
CORPORA = sorted({path.stem for path in ROOT.glob("conf/data/[!_]*.yaml")} - {"same", "file"})


def table(folder, suffix=".csv", options=None, **splits):
    files = {}
    for split, content in splits.items():
        path = folder / f"{split}{suffix}"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        files[split] = [File(str(path))]
    return Table(text_column="text", label_column="label", **BINARY, **files, **options or {})


def texts(rows):
    return [row.text for row in rows]


def rows_of(*counts):
    return [
        Example(f"{label}{i}", f"text {label} {i}", str(label), f"domain{i % 2}")
        for label, count in enumerate(counts)
        for i in range(count)
    ]


@pytest.mark.parametrize("name", CORPORA)
def test_every_config_describes_a_corpus_without_reading_it(name):
    built = corpus(f"data={name}")
    assert built.name == name and not built.checksums


@pytest.mark.parametrize("name", ["sample", "sample_zh"])
def test_the_samples_have_three_classes_and_other_domains_than_their_generalists(name):
    own, mixed = corpus(f"data={name}"), corpus(f"data={name}_mixed")
    assert set(Counter((row.domain, row.label) for row in own.test).values()) == {2}
    assert len(own.task.domains) == len(own.task.labels) == 3
    assert not set(own.task.domains) & set(mixed.task.domains)


def test_a_tsv_keeps_rows_and_text_as_written(tmp_path):
    written = ['"quoted', "null", "NA", "a\u2028b", "c\x85d", 'end"']
    content = "\ufefflabel\ttext\r\n" + "".join(f"positive\t{text}\r\n" for text in written)
    assert texts(table(tmp_path, ".tsv", train=content).rows("train")) == written


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text(st.sampled_from('a好,;"\n\u2028 ')).map(lambda t: f"x{t}x"), max_size=8))
def test_a_csv_gives_back_what_was_written(tmp_path, written):
    with (tmp_path / "train.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("text", "label"), *((text, "negative") for text in written)])
    content = (tmp_path / "train.csv").read_bytes()
    assert texts(table(tmp_path, train=content).rows("train")) == written


def test_a_zip_is_read_in_place(tmp_path):
    with zipfile.ZipFile(tmp_path / "train.zip", "w") as archive:
        archive.writestr("train.csv", "label,text\npositive,\ufeff好\nnegative, \n")
    reviews = table(tmp_path, ".zip", train=(tmp_path / "train.zip").read_bytes())
    assert texts(reviews.rows("train")) == ["好"]
    assert reviews.dropped == {"rows without a text or a label": 1}


def test_nlpcc_is_not_xml(tmp_path):
    content = (
        '\ufeff<review id="1"  label="0">\r\nA & <B>\r\n</review>\r\n<review id="2">好</review>'
    )
    (tmp_path / "reviews.txt").write_bytes(content.encode())
    files = [File(str(tmp_path / "reviews.txt"), label="positive")]
    rows = Nlpcc(**BINARY, train=files, label_names={"0": "negative"}).rows("train")
    assert [(row.text, row.label) for row in rows] == [("A & <B>", "negative"), ("好", "positive")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("label,text\npositive,a\nso-so,b\n", "Line 3 of .* has the label 'so-so'"),
        ("label,text\npositive,one, two\n", "line 2 has more cells"),
        ('label,text\npositive,"open\nnegative,b\n', "not a well-formed table"),
        ("label,text\n", "no training rows"),
        ("", "has no column"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        table(tmp_path, train=content).describe("train")


@pytest.mark.parametrize("keep", [False, True])
def test_overlap_is_dropped_and_counted_unless_asked_for(tmp_path, keep):
    splits = {"train": ["own", "in  test", "in val"], "validation": ["in val", "both"]}
    splits["test"] = ["in test", "both"]
    files = {k: "label,text\n" + "".join(f"positive,{t}\n" for t in v) for k, v in splits.items()}
    reviews = table(tmp_path, options={"keep_overlap": keep}, **files)
    assert texts(reviews.train) == (splits["train"] if keep else ["own"])
    assert texts(reviews.validation) == (splits["validation"] if keep else ["in val"])
    assert texts(reviews.test) == splits["test"]
    assert list(reviews.dropped.values()) == ([] if keep else [2, 1])


def test_the_same_text_is_recognised_however_it_is_spaced():
    assert text_digest("很 好，不错") == text_digest("\ufeff很好,不错 ")
    assert text_digest("a  lot ") == text_digest("a lot") != text_digest("alot")


def test_a_splits_files_are_needed_only_when_it_is_used(tmp_path):
    reviews = table(tmp_path, train="", test="label,text\npositive,a\n")
    (tmp_path / "train.csv").unlink()
    assert texts(reviews.test) == ["a"]


def test_the_papers_four_corpora_mix(tmp_path):
    def stars(name):
        return (
            "userId,rating,comment\n" + "".join(f"1,{s}.0,{name}{s}\n" for s in range(6)) + "1,,x"
        )

    files = {
        "simplifyweibo_4_moods/simplifyweibo_4_moods.csv": "label,review\n0,乐\n1,怒\n2,厌\n3,哀\n",
        **{f"{name}/ratings.csv": stars(name) for name in ("yf_amazon", "yf_dianping", "dmsc_v2")},
    }
    with pytest.raises(UserError, match=r"simplifyweibo_4_moods\.csv\. Get it from https"):
        corpus("data=paper_mix").describe("train")
    for name, content in files.items():
        (tmp_path / "data" / name).parent.mkdir(parents=True)
        (tmp_path / "data" / name).write_text(content, encoding="utf-8")
    mix = corpus("data=paper_mix")
    assert Counter(row.label for row in mix.train) == {"negative": 9, "neutral": 3, "positive": 7}
    assert set(mix.task.domains) == {"微博", "电商", "餐厅", "电影"}
    assert mix.checksums.keys() == files.keys()


def test_a_union_keeps_each_parts_splits_and_trains_on_no_parts_test_rows(tmp_path):
    def part(name, **splits):
        for split, rows in splits.items():
            lines = "".join(f"positive,{text}\n" for text in rows)
            (tmp_path / f"{name}_{split}.csv").write_text(f"label,text\n{lines}")
        files = {split: [{"path": str(tmp_path / f"{name}_{split}.csv")}] for split in splits}
        reader = {"_target_": f"{Table.__module__}.Table", "text_column": "text"}
        return BINARY | files | reader | {"label_column": "label"}

    many = [f"text {n}" for n in range(30)]
    parts = {"a": part("a", train=many), "b": part("b", train=[*many, "x"], test=["y"])}
    union, alone = Union(parts=parts, **BINARY), build_corpus(parts["a"])
    assert texts(union.test) == [*texts(alone.test), "y"]
    assert {*texts(alone.validation)} <= {*texts(union.validation)}
    assert union.train and not {*texts(union.train)} & {*texts(union.test + union.validation)}


sizes = st.lists(st.integers(1, 60), min_size=2, max_size=3)


@given(sizes, st.floats(0.05, 0.5), st.randoms())
def test_carving_is_stratified_and_ignores_file_order(counts, share, chance):
    rows = rows_of(*counts)
    rest, taken = carve(rows, share)
    assert sorted(texts(rest + taken)) == sorted(texts(rows))
    for stratum, total in Counter((row.domain, row.label) for row in rows).items():
        assert abs(sum((r.domain, r.label) == stratum for r in taken) - share * total) <= 0.5
    assert set(carve(chance.sample(rows, len(rows)), share)[1]) == set(taken)


@given(sizes, st.integers(3, 100))
def test_a_sample_has_every_label_and_a_balanced_one_has_them_equally(counts, limit):
    rows = rows_of(*counts)
    sample = subsample(rows, limit)
    assert len(sample) == min(limit, len(rows)) and len({r.label for r in sample}) == len(counts)
    balanced = Counter(row.label for row in subsample(rows, limit, balanced=True))
    assert balanced.total() == min(limit, min(counts) * len(counts))
    assert max(balanced.values()) - min(balanced.values()) <= 1


@given(sizes, st.integers(1, 9), st.booleans())
def test_an_epoch_has_every_row_once(counts, size, by_domain):
    rows = rows_of(*counts)
    batches = shuffled(rows, size, by_domain, "seed")
    assert Counter(row for batch in batches for row in batch) == Counter(rows)
    assert all(len(batch) <= size for batch in batches)
    assert not by_domain or all(len({row.domain for row in batch}) == 1 for batch in batches)
