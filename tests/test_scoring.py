import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, f1_score, log_loss

from sentilab.scoring.classification import classification_metrics, wilson_interval


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=12))
def test_metrics_agree_with_scikit_learn_with_absent_classes_too(pairs):
    labels, predicted = torch.tensor(pairs).T
    log_probs = torch.nn.functional.one_hot(predicted, 5).double().log_softmax(-1)
    metrics = classification_metrics(log_probs, labels)
    assert metrics["accuracy"] == pytest.approx(accuracy_score(labels, predicted))
    assert metrics["macro_f1"] == pytest.approx(f1_score(labels, predicted, average="macro"))
    assert metrics["loss"] == pytest.approx(log_loss(labels, log_probs.exp(), labels=range(5)))


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_interval_agrees_with_scipy(right, wrong):
    count = right + wrong
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert wilson_interval(right / count, count) == pytest.approx(tuple(expected), abs=1e-9)
