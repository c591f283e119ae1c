"""Prompt transfer's networks and its runs."""

import json
import shutil
from pathlib import Path

import pytest
import torch
import transformers

import sentilab
from sentilab.commands.main import main
from sentilab.errors import UserError
from sentilab.infilling.filler import MASK, Filler
from sentilab.networks.continuation import Continuer
from sentilab.networks.pretrained import load_backbone

TEXTS = ["the soup was very very good", "bad", "the room <mask> [MASK] was bad"]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def train(train_rewriter, cache, monkeypatch):
    monkeypatch.setenv("SENTILAB_CACHE", str(cache))
    return lambda *more: train_rewriter("prompt_transfer", *more)


@pytest.mark.parametrize("name", ["bert", "roberta"])
@torch.no_grad()
def test_mask_logits_and_attention_are_those_of_transformers(backbones, name):
    ours = load_backbone(backbones[name])
    theirs = transformers.AutoModelForMaskedLM.from_pretrained(
        backbones[name], attn_implementation="eager"
    )
    mask = ours.tokenizer.pretrained.mask_token_id
    rows = [(*ours.opening, mask, *ids, mask, *ours.separator) for ids in ours.tokenizer(TEXTS)]
    outputs = [theirs(torch.tensor([row]), output_attentions=True) for row in rows]
    logits = torch.cat([output.logits[0, [1, -2]] for output in outputs])
    torch.testing.assert_close(ours.mask_logits(rows), logits, atol=1e-4, rtol=0)
    for own, output in zip(ours.first_token_attention(rows), outputs, strict=True):
        torch.testing.assert_close(own, torch.cat(output.attentions)[:, :, 0])


def test_only_our_masks_are_filled_and_a_text_too_long_gets_no_guess(backbones):
    fill = Filler(load_backbone(backbones["filler"]), 2)
    [guesses], too_long = fill([("<mask>", "was", MASK), ("x" * 5000, MASK)])
    assert {guess.word for guess in guesses} == {"good", "bad"} and too_long == [[]]


@torch.no_grad()
def test_a_continuation_depends_on_its_text_and_seed_alone(backbones, monkeypatch):
    continuer = Continuer(backbones["gpt2"])
    together = continuer(TEXTS, 6, 0)
    assert together == [continuer([text], 6, 0)[0] for text in TEXTS] != continuer(TEXTS, 6, 1)
    monkeypatch.setattr("sentilab.networks.continuation._TOP_K", 1)
    ids = torch.tensor(continuer.tokenizer(TEXTS[1:2]))
    greedy = continuer.model.generate(ids, max_new_tokens=6, do_sample=False)[0, ids.shape[1] :]
    assert continuer(TEXTS, 6, 0)[1] == continuer.tokenizer.pretrained.decode(greedy)


def test_a_rewrite_explains_itself(train):
    run = train()
    [result] = sentilab.load(run.folder).rewrite(["Soup was BAD. 42!"], "positive")
    [account] = result.explanation
    assert result.output == "Soup was GOOD. 42!" and account["sentence"] == "Soup was BAD."
    assert account["masked"] == [{"word": "bad", "became": "good"}]
    assert account["rounds"][0]["prompt"] == "Soup was <mask>, but soup was bad."
    assert account["rounds"][0]["masks"][0]["candidates"][0]["word"] == "good"
    assert sentilab.load(run.folder).rewrite([TEXTS[0]], "positive")[0].output == TEXTS[0]
    Path("in.txt").write_text(result.text)
    main(["predict", str(run.folder), "in.txt", "-o", "o.jsonl", "--target=positive", "--explain"])
    assert json.loads(Path("o.jsonl").read_text())["explanation"] == result.explanation


def test_the_head_that_leaves_most_doubt_is_chosen(train):
    classifier = sentilab.load(train().folder).method.classifier
    text = ("soup", "was", "very", "good")
    doubts = classifier.doubts([text])
    for layer, head in ((0, 1), (1, 3)):
        classifier.choices["head"] = [layer, head]
        deleted = torch.tensor(classifier.salience([text])[0]).argmax()
        [rest] = classifier.probabilities([text[:deleted] + text[deleted + 1 :]])
        torch.testing.assert_close(doubts[layer, head], (rest.min() + 0.1) / (rest.max() + 0.1))


def test_an_ablation_reuses_the_classifier_and_scores_validation_rows(train, cache):
    whole = train()
    ablated = train("model.masking=unfiltered", "data.test_on_validation=true", "data.max_eval=4")
    assert len(list(cache.glob("stages/*/metrics.json"))) == 1
    ids = [{json.loads(row)["id"] for row in run.predictions.open()} for run in (whole, ablated)]
    assert len(ids[1]) == 4 and ids[0].isdisjoint(ids[1])
    shutil.rmtree(ablated.stage("classifier").folder)
    with pytest.raises(UserError, match="missing"):
        sentilab.load(ablated.folder)


def test_a_guide_of_three_classes(train, backbones):
    run = train(f"model.pretrained.guide.name={backbones['three_classes']}")
    assert [*run.read("task.json")["choices"]["thresholds"]["sentence"]] == ["neutral"]
    assert sentilab.load(run.folder).rewrite(["It is bad."], "positive")[0].output == "It is good."


def test_what_cannot_work_is_refused_before_training(train, backbones):
    for setting, message in [
        (f"model.pretrained.guide.name={backbones['sentiment']}", "cannot guide"),
        (f"model.pretrained.guide.name={backbones['bert']}", "negative, neutral and positive"),
        (f"model.backbone.name={backbones['t5_english']}", "fills masks"),
        ("model.stages.classifier.batch_size=0", "model.stages.classifier.batch_size"),
        ("data.language=zh", "en text only"),
    ]:
        with pytest.raises(UserError, match=message):
            train(setting)
    assert not Path("runs").exists()
