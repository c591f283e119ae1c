"""CTAT's parts, and what its runs can do beyond any rewriter's."""

import json
import random
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sentilab
from sentilab import training
from sentilab.commands.main import main
from sentilab.errors import UserError
from sentilab.networks.autoencoder import Autoencoder, CachedDecoder
from sentilab.networks.decoding import greedy
from sentilab.networks.latent_edits import LatentClassifier, fgim, salient
from sentilab.runs import Run
from sentilab.text.swapping import Swapper
from sentilab.text.tokens import words
from sentilab.text.vocabulary import ANY_NUMBER, END, UNKNOWN, Vocabulary, commonest_words
from tests.test_contract import INTERRUPTIBLE, Interrupt, final_weights

ROWS = st.lists(st.lists(st.integers(1, 11), min_size=1, max_size=9).map(tuple), min_size=1)
CPU = torch.device("cpu")


def network():
    torch.manual_seed(0)
    return Autoencoder(12, 16, 16, 32, [2, 2], [1, 2], 0.0).eval().requires_grad_(False)


@pytest.fixture
def latent():
    torch.manual_seed(0)
    classifier = LatentClassifier(10)
    classifier.output.weight.data *= 30
    return classifier, torch.randn(6, 10), torch.tensor([0.0, 1.0] * 3)


@given(ROWS)
def test_a_latent_and_its_output_do_not_depend_on_the_batch(rows):
    model = network()
    latents = model.encode(rows)
    torch.testing.assert_close(latents[:1], model.encode(rows[:1]))
    together = greedy(CachedDecoder(model, [latents] * 2), rows, CPU)
    assert together[:1] == greedy(CachedDecoder(model, [latents[:1]] * 2), rows[:1], CPU)
    for output, source in zip(together, rows, strict=True):
        assert output and all(output.count(k) <= source.count(k) for k in (UNKNOWN, ANY_NUMBER))


@given(ROWS)
def test_cached_steps_give_the_logits_of_training(rows):
    model = network()
    latents = [model.encode(rows), model.encode(rows[::-1])]
    logits, tokens = model(latents, rows)
    assert tokens.tolist() == [token for row in rows for token in (*row, END)]
    decoder = CachedDecoder(model, latents)
    decoder.keep(torch.tensor([len(rows) - 1]))
    steps = torch.cat([decoder.step(torch.tensor([token])) for token in (END, *rows[-1])])
    torch.testing.assert_close(steps, logits[-len(steps) :], atol=1e-4, rtol=0)


def test_the_gradient_is_each_rows_own_and_needs_no_autograd(latent):
    classifier, latents, targets = latent
    loss = torch.nn.BCEWithLogitsLoss(reduction="sum")
    [expected] = torch.autograd.grad(loss(classifier(latents.requires_grad_()), targets), latents)
    with torch.inference_mode():
        torch.testing.assert_close(classifier.gradient(latents, targets), expected)


@torch.no_grad()
def test_fgim_is_the_loop_of_its_paper(latent):
    classifier, latents, targets = latent
    edited = fgim(classifier, latents, targets, 6.0)
    for start, target, moved, chosen in zip(latents, targets, *edited, strict=True):
        for weight in range(1, 7):
            z = start
            for step in range(5):
                z = z - weight * 0.9**step * classifier.gradient(z[None], target[None])[0]
                if done := abs(classifier(z).sigmoid() - target) < 1e-3:
                    break
            if done:
                break
        torch.testing.assert_close((moved, chosen.item()), (z, float(weight)), atol=1e-4, rtol=0)
    assert len(edited.weights.unique()) > 1


@torch.no_grad()
def test_a_salient_step_moves_only_the_largest_entries(latent):
    classifier, latents, targets = latent
    gradient = classifier.gradient(latents, targets)
    largest = gradient.abs() >= gradient.abs().sort().values[:, -6:-5]
    expected = latents - 2 * (1 + gradient.abs().softmax(1)) * gradient * largest
    torch.testing.assert_close(salient(classifier, latents, targets, 2, 0.55).latents, expected)


def test_names_and_numbers_come_back_in_their_places():
    vocabulary = Vocabulary(commonest_words([words("paid 5 to and and rare to paid")] * 1, 9, 2))
    assert vocabulary.forms[3:] == ["and", "paid", "to"]
    source = words("Ann paid 4.50 to Bob and <unk>")
    assert vocabulary.words(vocabulary.ids(source), source) == source
    assert vocabulary.words(vocabulary.ids(source[1:5]), source) == source[1:5]
    assert vocabulary.words([ANY_NUMBER] * 2, source) == ("4.50",)


def test_a_swap_takes_a_word_that_was_seen_in_that_place():
    good = [words("tasty soup here"), words("we will go to kind staff")] * 30
    bad = [words("cold soup here"), words("we will not go to rude staff")] * 30
    swap, chance = Swapper({"positive": good, "negative": bad}, 3), random.Random(0)
    assert [swap(text, "negative", chance) for text in bad[:2]] == good[:2]
    assert swap(words("we will go"), "positive", chance) == words("we will not go")
    assert swap(words("soup here"), "negative", chance) == words("soup here")


def test_the_strength_is_a_dial_in_every_interface(train_rewriter, tiny_judges):
    run = train_rewriter("balance_ctat", folder="run")
    assert run.read("task.json")["choices"]["strength"] == run.metrics["val/strength"]
    assert min(run.metrics[f"val/{key}"] for key in ("reconstruction", "classifier_accuracy")) > 0.6
    assert len({json.loads(line)["step"] for line in run.samples.open()}) == 2
    text = "soup very bad bad bad"
    flipped, kept = (
        sentilab.load("run", **dials).rewrite([text], "positive")[0].output
        for dials in ({}, {"strength": 0})
    )
    assert flipped.endswith("good") and kept.endswith("bad")
    Path("in.txt").write_text(text)
    main(["predict", "run", "in.txt", "-o", "o.jsonl", "--target=positive", "--strength=0"])
    assert json.loads(Path("o.jsonl").read_text())["output"] == kept
    main(["evaluate", "-m", "run=run", "model.strength=0,auto", *tiny_judges, "run_dir=sweep"])
    assert [Run(f"sweep/{job}").metrics["test/accuracy"] for job in "01"] == [0, 1]
    for dials, message in (({"width": 8}, "no width to change"), ({"mu": 2}, "model.mu")):
        with pytest.raises(UserError, match=message):
            sentilab.load("run", **dials)


def test_only_unchanged_sentences_are_tried_again(train_rewriter):
    model = sentilab.load(train_rewriter("balance_ctat").folder, strength=0.1)
    text = "soup very bad bad bad"
    model.method.retries = 0
    assert model.rewrite([text], "positive")[0].output == text
    model.method.retries = 12
    [result] = model.rewrite([text], "positive")
    assert result.output != text and 0.1 < result.explanation[0]["weight"] < 100


def test_a_resumed_run_ends_as_an_unbroken_one(train_rewriter):
    settings = ["trainer.max_epochs=3", "+trainer.check_val_every_n_epoch=1", *INTERRUPTIBLE]
    settings += ["model.dropout=0.1", "callbacks.checkpoint.minutes=0"]
    unbroken = train_rewriter("ctat", *settings)
    Interrupt.at = 3
    with pytest.raises(SystemExit):
        train_rewriter("ctat", *settings, folder="broken")
    resumed = training.resume("broken")
    torch.testing.assert_close(final_weights(resumed), final_weights(unbroken), atol=0, rtol=0)
    assert resumed.metrics == unbroken.metrics
