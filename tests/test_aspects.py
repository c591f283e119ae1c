"""Aspect data, ImplicitPrompt and its baseline."""

import json
from collections import Counter
from pathlib import Path

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import sentilab
from scripts.held_out import corpus
from sentilab import UserError
from sentilab.commands.main import main
from sentilab.datamodules.corpus import File
from sentilab.datamodules.examples import Example, Task
from sentilab.datamodules.lexicon import strong_words
from sentilab.datamodules.readers import SemEval
from sentilab.lightning_modules import implicit_prompt
from sentilab.networks.margin import margin_loss
from sentilab.runs import Run
from tests.offline_runs import missing_from

TASK = Task(("negative", "neutral", "positive"), ("soup",), "en", aspects=True)
WORDS = "model.label_words={negative:[bad,was],neutral:room,positive:[good,very,the]}"
ONE_TEMPLATE = "model.templates=['the {aspect} was [MASK] very']"


@pytest.fixture
def prompt(build):
    def make(*more, backbone="roberta", model="implicit_prompt"):
        words = [WORDS, ONE_TEMPLATE] if model != "finetune" else []
        return build(*words, *more, backbone=backbone, model=model, task=TASK)

    return make


def spelled(method, example):
    [[row]] = method.collate([example]).rows
    return method.backbone.tokenizer.pretrained.decode(row.ids)


def test_the_xml_gives_a_row_for_each_aspect_with_its_offset(tmp_path):
    (tmp_path / "a.xml").write_text("""<sentences><sentence><text>  Tea, &amp; (tea)!</text>
        <aspectTerms>
        <aspectTerm term="Tea" polarity="negative" from="2" implicit_sentiment="False"/>
        <aspectTerm term="tea" polarity="positive" from="10" implicit_sentiment="True"/>
        <aspectTerm term="&amp;" polarity="conflict" from="7"/>
        </aspectTerms></sentence><sentence><text>No aspect.</text></sentence></sentences>""")
    settings = {"name": "a", "language": "en", "labels": TASK.labels, "aspects": True}
    files = [File(str(tmp_path / "a.xml"))]
    rows = SemEval(**settings, train=files, label_names={"conflict": None}).rows("train")
    assert [(r.text, r.aspect, r.aspect_at, r.label, r.implicit) for r in rows] == [
        ("Tea, & (tea)!", "Tea", 0, "negative", False),
        ("Tea, & (tea)!", "tea", 8, "positive", True),
    ]
    (tmp_path / "a.xml").write_text('<!DOCTYPE s [<!ENTITY a "aa">]><sentences>&a;</sentences>')
    with pytest.raises(UserError, match="not SemEval's XML"):
        SemEval(**settings, train=files).rows("train")


def test_a_sentences_aspects_stay_in_one_split():
    sample = corpus("data=sample_aspects data.keep_overlap=true")
    sentences = [
        {row.text for row in rows} for rows in (sample.train, sample.validation, sample.test)
    ]
    assert len(set.union(*sentences)) == sum(map(len, sentences)) == 50


def test_few_shots_are_equal_over_label_and_implicitness_and_selection_can_be_limited():
    shots = "data=sample_aspects data.balanced=true data.max_train=12 data.max_validation=6"
    first, second = (corpus(f"{shots} data.sample_seed={seed}") for seed in (0, 1))
    assert list(Counter((row.label, row.implicit) for row in first.train).values()) == [2] * 6
    assert first.train != second.train and first.validation == second.validation
    assert len(first.validation) == 6 and first.test == corpus("data=sample_aspects").test


def test_the_lexicon_is_read_by_key(tmp_path):
    entries = [
        "word1=fine m priorpolarity=positive",
        "polarity=negative word1=meh priorpolarity=neutral",
    ]
    entries += ["word1=keen priorpolarity=positive", "word1=keen priorpolarity=negative"]
    lines = [f"type=strongsubj len=1 {entry}" for entry in entries]
    (tmp_path / "a.tff").write_text(
        "\n".join([*lines, "type=weaksubj word1=ok priorpolarity=neutral"])
    )
    assert strong_words(tmp_path / "a.tff") == {
        "negative": [],
        "neutral": ["meh"],
        "positive": ["fine"],
    }


def test_lexicon_words_are_whole_tokens_capped_and_saved_with_the_run(train_toy, monkeypatch):
    lexicon = {"negative": ["badly", "bad"], "positive": ["very", "good", "positive"]}
    monkeypatch.setattr(implicit_prompt, "mpqa_words", lambda: lexicon)
    words = "model.label_words={negative:mpqa,positive:mpqa}"
    run = train_toy(words, "model.max_words=2", "trainer.max_epochs=0", model="implicit_prompt")
    monkeypatch.delattr(implicit_prompt, "mpqa_words")
    saved = sentilab.load(run.folder).method.label_words
    assert saved == {"negative": ["bad"], "positive": ["positive", "good"]}


def test_a_users_word_displaces_the_lexicons(prompt, monkeypatch):
    lexicon = {"negative": ["bad"], "positive": ["very", "good"]}
    monkeypatch.setattr(implicit_prompt, "mpqa_words", lambda: lexicon)
    method = prompt("model.label_words={negative:mpqa,neutral:[very],positive:mpqa}")
    assert method.label_words["positive"] == ["good"]


@pytest.mark.parametrize("backbone", ["bert", "roberta"])
def test_a_labels_score_is_the_mean_probability_of_its_words(prompt, backbone):
    method = prompt(backbone=backbone)
    tokenizer = method.backbone.tokenizer.pretrained
    text = f" soup room the soup was {tokenizer.mask_token} very".replace(" <mask>", "<mask>")
    inputs = tokenizer(text, return_tensors="pt")
    logits = method.backbone.model(**inputs).logits[inputs.input_ids == tokenizer.mask_token_id]

    def chance(word):
        [token] = tokenizer(f" {word}", add_special_tokens=False).input_ids
        return logits[0].softmax(-1)[token].item()

    lists = method.label_words
    means = {label: sum(map(chance, words)) / len(words) for label, words in lists.items()}
    [answer] = method.answers(method.collate([Example("1", "soup room", aspect="soup")]))
    said = method.describe(answer)
    assert said["scores"] == pytest.approx(
        {k: v / sum(means.values()) for k, v in means.items()}, abs=1e-5
    )
    assert list(answer.words) == sorted(lists[said["prediction"]], key=chance, reverse=True)


def test_a_pair_is_read_as_transformers_reads_it(prompt):
    for backbone in ("bert", "roberta"):
        method = prompt(backbone=backbone, model="finetune")
        pairs = [(" the soup was good", " very soup"), (" room was bad", " room")]
        rows = method.collate([Example("1", t.strip(), aspect=a.strip()) for t, a in pairs]).inputs
        inputs = method.backbone.tokenizer.pretrained(
            *map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt"
        )
        theirs = method.backbone.model.base_model(**inputs).last_hidden_state[:, :1]
        torch.testing.assert_close(
            method.backbone.answer_states(rows, 1), theirs, atol=1e-4, rtol=1e-4
        )


@pytest.mark.parametrize("model", ["implicit_prompt", "finetune"])
def test_a_long_review_is_cut_around_the_aspect_that_its_offset_names(prompt, model):
    method = prompt("model.max_length=32", model=model)
    text = "bad soup, " + "the " * 600 + "good soup."
    first, last, found = (
        spelled(method, Example("1", text, aspect="soup", aspect_at=at))
        for at in (4, len(text) - 5, None)
    )
    assert "bad soup" in first and "good" not in first and found == first
    assert "good soup." in last and "bad" not in last
    assert last.endswith(
        "the soup was<mask> very</s>" if model != "finetune" else "</s></s> soup</s>"
    )
    batch = method.collate([Example("1", text, aspect="SOUP")])
    assert batch.cut == [True] and len(batch.inputs[0].ids) == 32


def test_masks_and_braces_in_a_text_or_an_aspect_stay_text(prompt):
    method, odd = prompt(), "[MASK] <mask> {aspect}"
    [row] = method.collate([Example("1", odd, aspect=odd)]).inputs
    mask = method.backbone.tokenizer.pretrained.mask_token_id
    assert [at for at, token in enumerate(row.ids) if token == mask] == [row.answer]
    assert spelled(method, Example("1", odd, aspect=odd)).count(odd) == 2


@given(st.integers(0, 99), st.floats(0.1, 3))
def test_equal_margins_give_torchs_own_loss(seed, margin):
    torch.manual_seed(seed)
    scores, labels = torch.randn(6, 3), torch.randint(3, (6,))
    ours = margin_loss(scores, labels, margin * (1 - torch.eye(3)))
    torch.testing.assert_close(
        ours, torch.nn.functional.multi_margin_loss(scores, labels, margin=margin)
    )


def test_the_loss_by_hand(prompt, monkeypatch):
    method = prompt("model.alpha=0.2", "model.beta=3", "model.margin_small=1", "model.margin_big=2")
    monkeypatch.setattr(method, "score", lambda rows: torch.tensor([[0.5, 0.75, 1.0]]))
    batch = method.collate([Example("1", "good", "positive", aspect="soup")])
    chances = torch.tensor([0.5, 0.75, 1.0]).softmax(0)
    cross_entropy = -chances[2].log()
    torch.testing.assert_close(method.loss(batch), 0.2 * cross_entropy + 3 * (1.5 + 0.75) / 3)
    method.margin_on = "probabilities"
    hinges = 2 + 1 + chances[0] + chances[1] - 2 * chances[2]
    torch.testing.assert_close(method.loss(batch), 0.2 * cross_entropy + 3 * hinges / 3)


def test_each_margin_changes_the_gradient(prompt):
    rows = corpus("data=sample_aspects").train

    def gradient(small, big):
        method = prompt(f"model.margin_small={small}", f"model.margin_big={big}")
        method.loss(method.collate(rows)).backward()
        return torch.cat([weight.grad.flatten() for weight in method.parameters()])

    start = gradient(0.5, 1)
    assert torch.equal(start, gradient(0.5, 1))
    assert not torch.allclose(start, gradient(1, 1)) and not torch.allclose(start, gradient(0.5, 2))


def test_the_template_is_the_best_on_validation_and_an_ensemble_averages_them(prompt):
    templates = ["{aspect} was [MASK]", "[MASK] the {aspect}", "bad bad {aspect} [MASK]"]
    sample, setting = corpus("data=sample_aspects"), f"model.templates={templates}"
    with torch.no_grad():
        alone = [prompt(f"model.templates={[template]}") for template in templates]
        chances = [one(one.collate(sample.validation)).exp() for one in alone]
        together = prompt(setting, model="implicit_ensemble")
        together.choices = together.choose(sample)
        batch = together.collate(sample.validation)
        torch.testing.assert_close(together(batch).exp(), sum(chances) / 3)
        [chosen] = prompt(setting).choose(sample)["templates"]
    right = [int((chance.argmax(1) == batch.labels).sum()) for chance in chances]
    assert right[templates.index(chosen)] == max(right) > min(right)


@pytest.mark.parametrize(
    ("settings", "backbone", "message"),
    [
        (["model.templates=['it is [MASK]']"], "bert", "needs one"),
        (["model.alpha=0", "model.beta=0"], "bert", "no loss"),
        (["model.label_words={negative:[good],neutral:the,positive:[good]}"], "bert", "the same"),
        ([], "mengzi", "T5 cannot"),
    ],
)
def test_a_bad_setting_is_named(prompt, settings, backbone, message):
    with pytest.raises(UserError, match=message):
        prompt(*settings, backbone=backbone)


def test_a_margin_sweep_then_prediction(backbones, capsys):
    settings = ["model=implicit_prompt", "data=sample_aspects", "trainer.max_epochs=1", WORDS]
    settings += [f"model.backbone.name={backbones['roberta']}", "run_dir=sweep"]
    settings += ["trainer.log_every_n_steps=1", "experiment=margin_sweep"]
    main(["train", *settings, "model.margin_small=0.5,1", "model.margin_big=1,2"])
    assert "test label" in capsys.readouterr().out
    runs = [Run(folder) for folder in sorted(Path("sweep").glob("*/"))]
    assert not missing_from(runs[0].folder, "Margins")
    assert len({run.metrics["val/loss"] for run in runs}) == 4

    run = runs[0]
    rows = [json.loads(line) for line in run.predictions.read_text().splitlines()]
    for kind, implicit in (("implicit", True), ("explicit", False)):
        right = [row["label"] == row["prediction"] for row in rows if row["implicit"] == implicit]
        assert run.metrics[f"test/{kind}_accuracy"] == pytest.approx(sum(right) / len(right))
    counts = Counter((row["label"], row["prediction"]) for row in rows)
    assert run.read("confusion.json") == {
        a: {b: counts[a, b] for b in TASK.labels} for a in TASK.labels
    }

    def predicted(content, *options):
        Path("in.csv").write_text(content)
        main(["predict", str(run.folder), "in.csv", *options])
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    predictor = sentilab.load(run.folder)
    food, service = predictor.predict(["good soup"] * 2, aspect=["food", "service"])
    assert food.scores != service.scores and food.words
    [wide] = predicted("text\ngood soup\n", "--aspects", "food, service")
    assert wide["food_words"] == list(food.words)
    assert wide["service_score_neutral"] == pytest.approx(service.scores["neutral"], abs=1e-5)
    asked, blank = predicted("Aspect,Review\nfood,good soup\n,good soup\n")
    assert asked["score_neutral"] == pytest.approx(food.scores["neutral"], abs=1e-5)
    assert blank["prediction"] is None
    with pytest.raises(SystemExit, match="--aspects food,service"):
        predicted("text\ngood soup\n")
    with pytest.raises(UserError, match="aspect='food'"):
        predictor.predict(["good soup"])
