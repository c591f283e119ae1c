"""Our packed forward passes against transformers' own, one unpadded row at a time."""

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sentilab.networks.dropout import dropout
from sentilab.networks.linear import Linear, for_prediction
from sentilab.networks.masked import MaskedBackbone
from sentilab.networks.packing import CPU_PADDING_PER_BLOCK, Row, pack
from sentilab.networks.pretrained import load_backbone
from sentilab.networks.soft_prompt import SoftPrompts

ALL = ["bert", "roberta", "mengzi", "t5_english"]
TEXTS = ["the soup was very good", "bad", "room " * 30, "very bad room", "the room was good"]


def plain_scores(backbone, row, words, soft):
    """The textbook formula: whole logits, with the prefix's view of the text masked out."""
    model = backbone.model
    table = model.get_input_embeddings().weight
    ids = row.prefix + row.ids
    inputs = torch.stack([soft.vectors.flatten(0, 1)[~i] if i < 0 else table[i] for i in ids])[None]
    mask = torch.zeros(1, 1, len(ids), len(ids))
    mask[..., : len(row.prefix), len(row.prefix) :] = -torch.inf
    scores = []
    for word, real in zip(words.ids, words.real, strict=True):
        word = word[real]
        if isinstance(backbone, MaskedBackbone):
            logits = model(inputs_embeds=inputs, attention_mask=mask).logits
            logits = logits[0, len(row.prefix) + row.answer :]
        else:
            memory = model.encoder(inputs_embeds=inputs, attention_mask=mask)
            logits = model(encoder_outputs=memory, labels=word[None]).logits[0]
        total = logits.log_softmax(-1)[torch.arange(len(word)), word].sum()
        masked = isinstance(backbone, MaskedBackbone)
        scores.append(total * words.length / len(word) if masked else total)
    return torch.stack(scores).log_softmax(-1)


def make_rows(backbone, words, soft, shared):
    closing = backbone.closing(" text:", words)
    rows = []
    for index, text in enumerate(backbone.tokenizer(TEXTS)):
        before = backbone.opening + soft.ids(index % 2) + backbone.tokenizer(["domain:"])[0]
        prefix, start = (before, ()) if shared else ((), before)
        answer = len(start + text) + closing.answer
        rows.append(Row(start + text + closing.ids, answer, prefix, prompt=index % 2))
    return rows


def two_prompts(backbone, deep_length=0):
    soft = SoftPrompts(backbone.random_embeddings(3), 2, backbone.depth, deep_length)
    soft.vectors.data += torch.randn_like(soft.vectors) * 0.3
    return soft


@pytest.mark.parametrize("name", ALL)
@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("spelled", [["good", "bad"], ["good", "very bad", "good soup room"]])
def test_scores_and_gradients_match_transformers(backbones, name, shared, spelled):
    backbone = load_backbone(backbones[name])
    words, soft = backbone.label_words(spelled), two_prompts(backbone)
    rows = make_rows(backbone, words, soft, shared)
    ours = backbone(rows, words, soft).log_softmax(-1)
    theirs = torch.stack([plain_scores(backbone, row, words, soft) for row in rows])
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=1e-4)
    with torch.no_grad():  # which takes other kernels
        predicted = backbone(rows, words, soft).log_softmax(-1)
    torch.testing.assert_close(predicted, theirs, atol=1e-4, rtol=1e-4)
    weights = [soft.vectors, *backbone.parameters()]
    gradients = [torch.autograd.grad(scores[:, 0].sum(), weights) for scores in (ours, theirs)]
    torch.testing.assert_close(*gradients, atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize("name", ["bert", "mengzi"])
def test_a_kept_prefix_is_not_computed_again(backbones, name):
    backbone = load_backbone(backbones[name])
    words, soft = backbone.label_words(["good", "bad"]), two_prompts(backbone)
    rows, kept = make_rows(backbone, words, soft, shared=True), {}
    with torch.no_grad():
        first = backbone(rows, words, soft, kept)
        soft.vectors.fill_(torch.nan)
        torch.testing.assert_close(backbone(rows[::-1], words, soft, kept), first.flip(0))
    assert len(kept) == 2


@pytest.mark.parametrize("name", ["bert", "mengzi"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_offsets_move_only_their_own_prompts_rows(backbones, name, place):
    backbone = load_backbone(backbones[name])
    words, soft = backbone.label_words(["good", "bad"]), two_prompts(backbone, deep_length=2)
    rows = make_rows(backbone, words, soft, shared=True)
    before = backbone(rows, words, soft)
    soft.offsets.data[:, 1, place].normal_()
    moved = (backbone(rows, words, soft) - before).abs().amax(1) > 1e-5
    assert moved.tolist() == [False, True, False, True, False]


@pytest.mark.parametrize("name", ALL)
def test_a_saved_backbone_scores_as_before(backbones, name, tmp_path):
    backbone = load_backbone(backbones[name])
    backbone.save(tmp_path / "saved")
    soft, scores = two_prompts(backbone), []
    for model in (backbone, load_backbone(tmp_path / "saved")):
        words = model.label_words(["good", "very bad"])
        scores.append(model(make_rows(model, words, soft, shared=False), words, soft))
    torch.testing.assert_close(*scores)


def test_t5_v11_keeps_its_head_apart_from_its_embeddings(backbones):
    model = load_backbone(backbones["mengzi"]).model
    assert not torch.equal(model.lm_head.weight, model.shared.weight)


@pytest.mark.parametrize("name", ["bert", "mengzi"])
def test_words_that_start_alike_score_differently(backbones, name):
    backbone = load_backbone(backbones[name])
    words, soft = backbone.label_words(["不错", "不好"]), two_prompts(backbone)
    scores = backbone(make_rows(backbone, words, soft, shared=False), words, soft)
    assert (scores[:, 0] - scores[:, 1]).abs().min() > 1e-3


row_strategy = st.builds(
    Row,
    ids=st.lists(st.integers(1, 99), min_size=1, max_size=30).map(tuple),
    answer=st.just(0),
    prompt=st.just(0),
    second=st.integers(0, 1),
    prefix=st.sampled_from([(), (~0, ~1, 7), (~2, 8)]),
)


@given(st.lists(row_strategy, min_size=1, max_size=20))
def test_packing_keeps_every_row_with_little_padding(rows):
    packed = pack(rows, torch.device("cpu"))
    for row, start in zip(rows, packed.answer_at[packed.restore].tolist(), strict=True):
        assert tuple(packed.ids[start : start + len(row.ids)].tolist()) == row.ids
        assert packed.positions[start] == len(row.prefix)
    needed = sum(len(row.ids) for row in rows) + sum(map(len, {row.prefix for row in rows}))
    assert needed <= len(packed.ids) <= needed + CPU_PADDING_PER_BLOCK * len(packed.blocks)


@given(st.floats(0.05, 0.9), st.integers(0, 3))
def test_dropout_drops_its_share_and_keeps_the_mean(rate, extra):
    torch.manual_seed(0)
    dropped = dropout(torch.ones(200_000 + extra), rate)
    assert float((dropped == 0).float().mean()) == pytest.approx(rate, abs=0.005)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.03)


def test_a_frozen_layer_follows_changes_to_its_weight():
    layer, states = for_prediction(Linear(256, 512)), torch.randn(2, 32, 256)
    for change in (lambda: None, layer.weight.neg_, layer.reset_parameters):
        change()
        with torch.inference_mode():
            torch.testing.assert_close(layer(states), states @ layer.weight.T + layer.bias)
