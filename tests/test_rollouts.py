"""Monte Carlo rewards, on a vocabulary that is small enough to enumerate."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sentilab.networks.recurrent import Padded
from sentilab.networks.rollouts import policy_loss, rewards, sample
from sentilab.text.vocabulary import END

CPU = torch.device("cpu")
SIZE, LIMITS = 3, torch.tensor([3, 4])
ROW = st.lists(st.integers(1, SIZE - 1), max_size=3).map(tuple)


class Table:
    """Logits by the row and the sum of all its tokens, so that a mixed-up state would show."""

    def __init__(self, logits):
        self.logits, self.rows = logits, torch.arange(len(logits))
        self.sums, self.computed = torch.zeros_like(self.rows), 0

    def step(self, tokens):
        self.sums, self.computed = self.sums + tokens, self.computed + len(tokens)
        return self.logits[self.rows, self.sums]

    def keep(self, rows):
        self.rows, self.sums = self.rows[rows], self.sums[rows]


def random_logits():
    torch.manual_seed(0)
    return torch.randn(2, 9, SIZE)


def score(sentence, row):
    return (sentence.count(1) + row * sentence[-1:].count(2)) / 4


def judge(sentences, rows):
    return torch.tensor(list(map(score, sentences, rows.tolist(), strict=True)))


def expectation(logits, row, begun):
    if len(begun) == LIMITS[row]:
        return score(begun, row)
    ending, *others = logits[row, sum(begun)].softmax(0).tolist()
    later = (p * expectation(logits, row, (*begun, token)) for token, p in enumerate(others, 1))
    return ending * score(begun, row) + sum(later)


@given(ROW, ROW)
def test_rewards_converge_to_the_exact_expectation(first, second):
    logits, written = random_logits(), Padded.of([first, second], CPU)
    found = rewards(Table(logits), LIMITS, written, judge, 4000)
    for row, (sentence, own) in enumerate(zip((first, second), found.tolist(), strict=True)):
        exact = [expectation(logits, row, sentence[:n]) for n in range(len(sentence) + 1)]
        assert own[: len(exact)] == pytest.approx(exact, abs=0.02)
        assert own[len(exact)] == score(sentence, row) and not any(own[len(exact) + 1 :])


def test_scores_stay_with_their_rows_and_nothing_is_computed_twice():
    judged = []

    def by_row(sentences, rows):
        judged.extend(zip(sentences, rows.tolist(), strict=True))
        return rows.float()

    decoder = Table(random_logits())
    found = rewards(decoder, LIMITS, Padded.of([(1, 2, 1), (2,)], CPU), by_row, 500)
    assert found.tolist() == [[0, 0, 0, 0, 0], [1, 1, 1, 0, 0]]
    assert len(judged) == len(set(judged)) <= decoder.computed <= 15 + 31  # all that there are


def test_a_token_without_probability_is_never_drawn():
    logits = torch.zeros(500, 9, SIZE).index_fill(2, torch.tensor([END, 2]), -torch.inf)
    assert set(sample(Table(logits), torch.full((500,), 2))) == {(1, 1)}


@pytest.mark.parametrize("token", [1, 2])
def test_rewarding_a_token_raises_its_probability(token):
    torch.manual_seed(0)
    weights, limits = torch.zeros(SIZE, requires_grad=True), torch.full((64,), 3)

    def has_it(sentences, rows):
        return torch.tensor([float(token in sentence) for sentence in sentences])

    for _ in range(10):
        logits = weights.detach().expand(64, 9, SIZE)
        written = Padded.of(sample(Table(logits), limits), CPU)
        values = rewards(Table(logits), limits, written, has_it, 4)
        loss = policy_loss(weights.log_softmax(0)[written.ids[written.real]], values, written)
        weights.data -= torch.autograd.grad(loss, weights)[0]
    assert weights.softmax(0)[token] > 0.7
