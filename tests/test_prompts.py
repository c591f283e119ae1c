"""From text to model input."""

import pytest
import torch
from safetensors.torch import save

import sentilab
from sentilab import UserError
from sentilab.composing import compose_config
from sentilab.datamodules.corpus import build_corpus
from sentilab.datamodules.examples import Example, Task
from sentilab.networks.pretrained import load_backbone
from sentilab.networks.soft_prompt import SoftPrompts
from tests.conftest import TASK


def only_row(method, text):
    batch = method.collate([Example("1", text, domain="soup")])
    return batch.rows[0][0], batch.cut[0]


@pytest.mark.parametrize("backbone", ["bert", "roberta", "mengzi"])
@pytest.mark.parametrize("model", ["msapt", "fast_msapt"])
def test_only_the_text_is_cut(build, backbone, model):
    method = build("model.max_length=64", backbone=backbone, model=model)
    (short, short_cut), (long, long_cut) = (only_row(method, "good " * n) for n in (1, 600))
    assert (short_cut, long_cut) == (False, True)
    short_ids, long_ids = (row.prefix + row.ids for row in (short, long))
    ending = len(method.closing.ids)
    assert len(long_ids) == 64 + 4
    assert long_ids[-ending:] == method.closing.ids
    assert long_ids[: len(short_ids) - ending - 1] == short_ids[: -ending - 1]
    assert long.ids[long.answer :] == short.ids[short.answer :]


@pytest.mark.parametrize("backbone", ["bert", "roberta", "mengzi"])
def test_control_tokens_in_a_text_stay_text(backbones, backbone):
    tokenizer = load_backbone(backbones[backbone]).tokenizer
    [ids] = tokenizer(["a [MASK] [SEP] <mask> </s> <pad> x</s>y <extra_id_0> b"])
    assert not set(ids) & set(tokenizer.pretrained.all_special_ids)
    assert "extra_id_0" in tokenizer.pretrained.decode(ids).replace(" ", "")


def test_braces_in_a_text_or_a_domain_stay_text(build):
    method = build(backbone="roberta", task=Task(TASK.labels, ("{labels}",), "en"))
    row, _ = only_row(method, "{domain} {aspect}")
    spelled = method.backbone.tokenizer.pretrained.decode([i for i in row.ids if i >= 0])
    assert "domain: {labels}; labels: positive, negative; text: {domain} {aspect}" in spelled


def test_a_roberta_label_word_has_its_leading_space(backbones):
    backbone = load_backbone(backbones["roberta"])
    ids = backbone.label_words(["good", "bad"]).ids.flatten().tolist()
    assert backbone.tokenizer.pretrained.convert_ids_to_tokens(ids) == ["Ġgood", "Ġbad"]


def test_a_pasted_no_break_space_is_a_space(build):
    method = build(backbone="roberta")
    assert only_row(method, "very\xa0good") == only_row(method, "very good")


def test_mengzi_folds_full_width_punctuation(backbones):
    tokenizer = load_backbone(backbones["mengzi"]).tokenizer
    wide, narrow = tokenizer(["很好，不错！", "很好,不错!"])
    assert wide == narrow and tokenizer.pretrained.unk_token_id not in wide


def test_scores_follow_the_label_names_not_their_order(build):
    results = []
    for labels in (("positive", "negative"), ("negative", "positive")):
        torch.manual_seed(0)
        method = build("model.hard_prompts=['']", task=Task(labels, ("soup",), "en"))
        results.append(method.describe(*method.answers(method.collate([Example("1", "good")]))))
    assert results[0]["scores"] == pytest.approx(results[1]["scores"])
    assert results[0]["prediction"] == max(results[0]["scores"], key=results[0]["scores"].get)


def test_a_row_without_a_domain_gets_the_mean_of_the_domains(build):
    method = build()
    rows = [Example("1", "good soup", domain=domain) for domain in ("room", "soup", None)]
    room, soup, unknown = method(method.collate(rows)).exp()
    assert not torch.allclose(room, soup)
    torch.testing.assert_close(unknown, (room + soup) / 2)


def test_the_hard_prompt_is_the_best_on_validation(build, toy_arguments):
    templates = ["the {domain} was", "very bad bad", "good good good", "text"]
    corpus = build_corpus(compose_config(toy_arguments())["data"])
    method = build(f"model.hard_prompts={templates}")
    with torch.no_grad():
        chosen = method.choose(corpus)["hard_prompts"]
        for domain in TASK.domains:
            merit = {}
            for template in templates:
                method.choices = {"hard_prompts": {domain: template}}
                batch = method.collate([row for row in corpus.validation if row.domain == domain])
                right = int((method(batch).argmax(1) == batch.labels).sum())
                merit[template] = right, -float(method.loss(batch))
            assert chosen[domain] == max(merit, key=merit.get)


def test_a_domains_weights_are_under_a_megabyte():
    model = compose_config(["model=fast_msapt"])["model"]
    base_size = SoftPrompts(torch.zeros(model["prompt_length"], 768), 1, 12, model["deep_length"])
    assert len(save(base_size.state_dict())) < 1_000_000


def test_an_english_t5_is_refused_for_chinese(backbones, train_toy):
    arguments = ["data=sample_zh", f"model.backbone.name={backbones['t5_english']}"]
    with pytest.raises(UserError, match="100% of this text into unknown tokens"):
        sentilab.training.train(compose_config(arguments))
    predictor = sentilab.load(train_toy(model="ript", backbone="t5_english").folder)
    with pytest.raises(UserError, match="unknown tokens"):
        predictor.predict(["很好吃"])
    assert predictor.predict(["👍"])[0].label in predictor.labels
