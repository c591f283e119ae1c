"""The published files have the rows that their publishers count."""

from collections import Counter

import pytest

from scripts.held_out import corpus, shared_digests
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
