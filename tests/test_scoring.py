import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, log_loss

from sentilab.scoring.calibration import best_temperature
from sentilab.scoring.classification import (
    classification_metrics,
    confusion,
    majority_metrics,
    wilson_interval,
)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=12))
def test_metrics_agree_with_scikit_learn_with_absent_classes_too(pairs):
    labels, predicted = torch.tensor(pairs).T
    log_probs = torch.nn.functional.one_hot(predicted, 5).double().log_softmax(-1)
    metrics = classification_metrics(log_probs, labels)
    assert metrics["accuracy"] == pytest.approx(accuracy_score(labels, predicted))
    assert metrics["macro_f1"] == pytest.approx(f1_score(labels, predicted, average="macro"))
    assert metrics["loss"] == pytest.approx(log_loss(labels, log_probs.exp(), labels=range(5)))
    assert (
        confusion(log_probs, labels)
        == confusion_matrix(labels, predicted, labels=range(5)).tolist()
    )


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_interval_agrees_with_scipy(right, wrong):
    count = right + wrong
    expected = binomtest(right, count).proportion_ci(method="wilson")
    assert wilson_interval(right / count, count) == pytest.approx(tuple(expected), abs=1e-9)


def test_the_majority_baseline_by_hand():
    scores = majority_metrics(torch.tensor([1, 1, 1, 0]), classes=3)
    assert scores == pytest.approx({"majority_accuracy": 3 / 4, "majority_macro_f1": 3 / 7})


@pytest.mark.parametrize("overconfidence", [0.5, 1, 4])
def test_calibration_finds_the_true_temperature(overconfidence):
    torch.manual_seed(0)
    logits = torch.randn(5000, 3) * 2
    labels = torch.distributions.Categorical(logits=logits).sample()
    found = best_temperature((logits * overconfidence).log_softmax(-1), labels)
    assert found == pytest.approx(overconfidence, rel=0.06)


def test_a_few_right_answers_do_not_calibrate_to_certainty():
    log_probs = torch.tensor([[0.0, -9.0], [-9.0, 0.0]] * 4)
    temperature = best_temperature(log_probs, torch.tensor([0, 1] * 4))
    assert float((log_probs / temperature).softmax(-1).max()) == pytest.approx(9 / 10, abs=0.01)
