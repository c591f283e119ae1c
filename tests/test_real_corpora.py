"""The published files have the rows that their publishers count."""

from collections import Counter

import pytest

from scripts.held_out import corpus, shared_digests
from sentilab.datamodules.lexicon import mpqa_words
from sentilab.generalists import HELD_OUT_LIST

pytestmark = pytest.mark.corpora


def by_label(rows, labels):
    counts = Counter(row.label for row in rows)
    return tuple(counts[label] for label in labels)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chnsenticorp", {"train": (4801, 4799), "validation": (607, 593), "test": (592, 608)}),
        ("waimai", {"train": (7987, 4000)}),
        ("online_shopping", {"train": (31046, 31727)}),  # one review is blank
        ("nlpcc14", {"train": (5000, 5000), "test": (1250, 1250)}),
        ("asap_sample", {"train": (13, 14, 73), "validation": (9, 17, 74), "test": (4, 13, 83)}),
        ("eprstmt data.fold=few_all", {"train": (76, 84), "validation": (86, 74)}),
        ("eprstmt", {"train": (15, 17), "test": (305, 305)}),
        ("yf_amazon", {"train": (6897, 8254, 60965)}),  # one is rated 0
        ("semeval_restaurant", {"train": (805, 633, 2164), "test": (196, 196, 728)}),
        ("semeval_laptop", {"train": (866, 460, 987), "test": (128, 169, 341)}),
        ("yelp", {"validation": (2000, 2000), "test": (500, 500)}),
        ("amazon", {"validation": (1015, 985), "test": (500, 500)}),
    ],
)
def test_row_counts(name, expected):
    reviews = corpus(f"data={name}")
    assert {split: by_label(reviews.rows(split), reviews.labels) for split in expected} == expected


@pytest.mark.parametrize(
    ("name", "expected"), [("yelp_pool", (105074, 132659)), ("amazon_pool", (80281, 59793))]
)
def test_a_pool_is_clean_even_when_overlap_is_kept(name, expected):
    pool = corpus(f"data={name} data.keep_overlap=true")
    assert by_label(pool.train, pool.labels) == expected


def test_chnsenticorps_leak_is_found_and_dropped():
    reviews = corpus("data=chnsenticorp")
    published = {row.digest for row in reviews.rows("train")}
    assert sum(row.digest in published for row in reviews.test) == 333
    assert not {row.digest for row in reviews.train} & reviews.held_out


def test_the_list_of_held_out_texts_is_up_to_date():
    assert HELD_OUT_LIST.read_text().split() == shared_digests()


@pytest.mark.parametrize(("domain", "implicit"), [("restaurant", 267), ("laptop", 175)])
def test_semevals_offsets_hold_and_its_splits_share_no_sentence(domain, implicit):
    reviews, both = corpus(f"data=semeval_{domain}"), corpus("data=semeval_both")
    assert sum(row.implicit for row in reviews.test) == implicit
    splits = (reviews.train, reviews.validation, reviews.test)
    assert all(row.text.startswith(row.aspect, row.aspect_at) for rows in splits for row in rows)
    sentences = [{row.digest for row in rows} for rows in splits]
    assert len(set.union(*sentences)) == sum(map(len, sentences))
    assert reviews.validation == [row for row in both.validation if row.domain == domain]


def test_the_lexicon_has_its_strong_words_each_in_one_class():
    words = mpqa_words()
    assert "superb" in words["positive"] and "pervasive" in words["negative"]
    assert len({word for some in words.values() for word in some}) == sum(map(len, words.values()))
