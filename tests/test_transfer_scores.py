"""The scorer's parts, against hand calculations and the libraries' plain forms."""

import math
from pathlib import Path

import kenlm
import numpy as np
import pytest
import sacrebleu
import torch
import transformers
from scipy.stats import ttest_rel

from sentilab.scoring.joint import Attempt, chrf, flipped, kept
from sentilab.scoring.kneser_ney import write_arpa
from sentilab.scoring.neural_judges import SentimentModel, language_model
from sentilab.scoring.significance import paired_test, with_intervals
from sentilab.scoring.transfer import Scorer, shared_characters, transfer_metrics
from sentilab.text.tokens import words


def gullible(texts):
    """Any negative word decides."""
    return ["negative" if {"bad", "not", "差"} & {*text} else "positive" for text in texts]


def attempt(source, output, *references, target="negative"):
    return Attempt(words(source), words(output), target, list(map(words, references)))


@pytest.fixture
def scorer():
    write_arpa([words("the soup was good ."), words("the room was bad")], 5, Path("lm.arpa"))

    def loss(texts):
        return [3 + 0.6 * text.count("um") if text else math.inf for text in texts]

    return Scorer(gullible, gullible, loss, kenlm.Model("lm.arpa"), 1.0, 0.3)


def scores(scorer, attempts):
    return transfer_metrics(scorer.statistics(attempts), [a.target for a in attempts])


@pytest.mark.parametrize(
    ("output", "counts"),
    [
        ("good soup was bad .", True),
        ("bad soup was served .", True),
        ("not good soup was served .", True),
        ("good soup was not served at all .", True),
        ("good soup was served . bad", False),
        ("good soup was served bad .", False),
        ("good soup was served . it was not nice !", False),
        ("bad , good soup was served .", False),
        ("not nice . good soup was served .", False),
        ("nice soup was served so bad", False),
        ("good soup was . it is bad .", False),
        ("how bad ! soup was served .", False),
    ],
)
def test_tacking_words_on_flips_nothing(output, counts):
    assert flipped([gullible], [attempt("good soup was served .", output)]) == [counts]


def test_a_misjudged_source_earns_nothing_and_every_judge_has_a_veto():
    assert not flipped([gullible], [attempt("the soup is not bad .", "this soup is not bad .")])
    assert not flipped([gullible, lambda _: ["neutral"]], [attempt("a good one", "a bad one")])


def test_kept_is_chrf_against_the_best_reference_or_the_source():
    rows = [
        attempt("the soup was good", "the soup was bad", "never again", "The soup was awful."),
        attempt("the soup was good", "the soup was bad"),
        attempt("the soup was good", "we hated them"),
    ]
    expected = [
        sacrebleu.sentence_chrf("the soup was bad", [text]).score / 100
        for text in ("the soup was awful .", "the soup was good")
    ]
    assert kept(chrf(rows), 0.3) == pytest.approx([*expected, 0]) and chrf(rows)[2] > 0


def test_joint_is_a_product_sentence_by_sentence(scorer):
    source = "the soup in this room was very good ."
    good, stumbling = source.replace("good", "bad"), source.replace("good", "um um bad")
    outputs = [good, source, "bad", stumbling, ""]
    metrics = scores(scorer, [attempt(source, output, good) for output in outputs])
    assert metrics["joint"] == pytest.approx(1 / 5) and metrics["plain_joint"] > 1 / 5
    assert [metrics[name] for name in ("accuracy", "fluent", "unchanged")] == [0.6, 0.6, 0.2]
    assert metrics["ngram_on_sources"] == metrics["transformer_on_sources"] == 1


def test_the_papers_measures_agree_with_their_libraries(scorer):
    sources = ["the soup was very good .", "the room was very bad .", "a good room , we said"]
    outputs = ["the soup was very bad .", "the room was good", "a bad room , we said"]
    first = ["the soup was very bad indeed .", "our room was fine .", "a poor room , we said"]
    second = ["bad soup .", "the room was good .", "a bad room , they said"]
    targets = ["negative", "positive", "negative"]
    rows = zip(sources, outputs, first, second, strict=True)
    metrics = scores(scorer, [attempt(*r, target=t) for r, t in zip(rows, targets, strict=True)])
    for name, references in {"self": [sources], "ref": [first, second], "ref1": [first]}.items():
        bleu = sacrebleu.corpus_bleu(outputs, references, tokenize="none")
        assert metrics[f"{name}_bleu"] == pytest.approx(bleu.score)
        assert metrics[f"{name}_bleu_3"] == pytest.approx(bleu.precisions[2])
    assert metrics["to_positive/perplexity"] == pytest.approx(scorer.kenlm.perplexity(outputs[1]))
    assert metrics["unknown_words"] == 5 / 16
    assert metrics["gm2"] == pytest.approx(math.sqrt(100 * metrics["ref1_bleu"]))
    parts = [100, metrics["self_bleu"], metrics["ref1_bleu"], 1 / math.log(metrics["perplexity"])]
    assert metrics["gm4"] == pytest.approx(math.prod(parts) ** 0.25)
    assert shared_characters(words("aab c"), words("ab ddd")) == 2 / 5


def test_identical_chinese_scores_100_and_needs_no_references(scorer):
    metrics = scores(scorer, [attempt("这家的菜很好吃。", "这家的菜很好吃。")])
    assert metrics["self_bleu"] == pytest.approx(100) and "ref_bleu" not in metrics


def test_the_bootstrap_agrees_with_the_t_test():
    chance = np.random.default_rng(1)
    first = chance.normal(size=500)
    second = first + chance.normal(0, 0.1, size=500)
    second += (first - second).mean() - 0.007
    a, b = ({"x": column, "rows": np.ones(500)} for column in (first, second))

    def mean(sums):
        return {"x": sums["x"] / sums["rows"]}

    alone, lead, t = with_intervals(a, mean), paired_test(a, b, mean), ttest_rel(first, second)
    assert alone["x_high"] - alone["x_low"] == pytest.approx(3.92 * first.std() / 500**0.5, rel=0.1)
    assert lead["x_p"] == pytest.approx(t.pvalue, abs=0.03)
    assert (lead["x_low"], lead["x_high"]) == pytest.approx(t.confidence_interval(), abs=0.001)
    assert paired_test(a, a, mean)["x_p"] == 1


def test_the_causal_loss_is_transformers_own(backbones):
    folder = backbones["gpt2"]
    model = transformers.AutoModelForCausalLM.from_pretrained(folder)
    ids = transformers.AutoTokenizer.from_pretrained(folder)(
        "<|endoftext|>It wasn't good."
    ).input_ids
    expected = model(torch.tensor([ids]), labels=torch.tensor([ids])).loss.item()
    texts = [words("it was n't good ."), (), words("the room " * 900)]
    assert language_model(folder)(texts)[:2] == pytest.approx([expected, math.inf], abs=1e-4)


def test_the_pseudo_loss_masks_each_token_of_a_short_text_alone(backbones):
    folder = backbones["bert"]
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    ids, losses = torch.tensor([tokenizer("很好的文本").input_ids]), []
    for place in range(1, 6):
        here = torch.arange(7) == place
        masked, labels = (
            ids.masked_fill(here, tokenizer.mask_token_id),
            ids.masked_fill(~here, -100),
        )
        losses.append(model(masked, labels=labels).loss.item())
    assert language_model(folder)([words("很好的文本")]) == pytest.approx(
        [np.mean(losses)], abs=1e-4
    )


def test_a_judge_answers_by_name(backbones):
    judge = SentimentModel(backbones["sentiment"], ["positive", "negative"])
    assert judge([words("soup bad"), words("the soup was good .")]) == ["negative", "positive"]
