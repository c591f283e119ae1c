import json
from pathlib import Path

import kenlm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.scoring.kneser_ney import discounts, write_arpa
from tests.conftest import CORPORA

sentences = st.lists(st.sampled_from("abc"), max_size=7)


def estimated(corpus, order):
    write_arpa(corpus, order, Path("model.arpa"))
    return kenlm.Model("model.arpa")


def chance(model, context, word):
    text = " ".join(context if word == "</s>" else [*context, word])
    return 10 ** list(model.full_scores(text))[len(context)][0]


@given(st.lists(sentences, min_size=1, max_size=60), sentences, st.integers(2, 5))
def test_the_next_words_chances_sum_to_one(corpus, context, order):
    model = estimated(corpus, order)
    vocabulary = {word for sentence in corpus for word in sentence} | {"</s>", "unseen"}
    assert sum(chance(model, context, word) for word in vocabulary) == pytest.approx(1, abs=1e-4)


def test_a_tiny_corpus_by_hand():
    # Unigrams a and </s> each follow one word: (1 - 0.5) / 2, plus a third of the half left over.
    unigram = 0.25 + 0.5 / 3
    model = estimated([["a"], ["a"]], 2)
    assert chance(model, [], "a") == pytest.approx((2 - 1) / 2 + 0.5 * unigram, abs=1e-5)
    assert chance(model, [], "b") == pytest.approx(0.5 * 0.5 / 3, abs=1e-5)
    assert estimated([["a"]], 5).order == 3


def test_discounts_by_hand():
    counts = np.repeat([1, 2, 3, 4, 9], [8, 4, 2, 1, 5])
    assert discounts(counts) == pytest.approx([0, 0.5, 1.25, 2])


@pytest.mark.corpora
@pytest.mark.parametrize("case", [0, 1])
def test_it_matches_lmplz(case):
    if not (reference := CORPORA.parent / "reference/lmplz.json").exists():
        pytest.skip("no figures from lmplz beside the corpora")
    case = json.loads(reference.read_bytes())["cases"][case]
    train, test = (
        [line for name in case[split] for line in (CORPORA / name).read_text().splitlines()]
        for split in ("train", "test")
    )
    scores = list(map(estimated(map(str.split, train), case["order"]).score, test))
    assert scores[:20] == pytest.approx(case["log10_of_first_20_sentences"], abs=0.01)
    perplexity = 10 ** (-sum(scores) / case["tokens_with_end_marker"])
    assert perplexity == pytest.approx(case["perplexity"], rel=0.001)
