"""The editor's parts that need no training."""

from random import Random

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sentilab.editing.edits import Edit, applied, as_typed, undoing
from sentilab.editing.grammar import agreeing, is_sound
from sentilab.editing.opposites import Opposites
from sentilab.editing.proposals import combined
from sentilab.editing.rough import rough_flip
from sentilab.editing.versions import Wording, versions
from sentilab.errors import UserError
from sentilab.networks.language_model import LabelledLanguageModel
from sentilab.text.spelling import respelled
from sentilab.text.tokens import words

PHRASES = st.lists(st.sampled_from("abcd"), max_size=3).map(tuple)
TEXTS = st.text("ab A'.,\n很😀", max_size=20)


@given(st.lists(st.tuples(PHRASES, PHRASES, PHRASES), max_size=4))
def test_edits_can_be_trimmed_and_undone(parts):
    source, expected, edits = (), (), []
    for kept, old, new in parts:
        start = len(source) + len(kept) + 1
        source, expected = (*source, "x", *kept, *old), (*expected, "x", *kept, *new)
        edits.append(Edit(start, len(source), new))
    assert applied(source, edits) == applied(source, [e.trimmed(source) for e in edits]) == expected
    assert applied(expected, undoing(source, edits)) == source


@given(TEXTS, TEXTS, TEXTS)
def test_spans_turn_the_text_into_the_output(before, old, new):
    text = before + old + "!"
    [version] = versions(text, {(len(before), len(text) - 1): [Wording(new, 0.5)]}, 3)
    assert version.output == before + new + "!"
    for edit in reversed(version.edits):
        assert text[edit.start : edit.end] == edit.old != edit.new
        text = text[: edit.start] + edit.new + text[edit.end :]
    assert text == version.output


def test_an_alternative_differs_in_one_sentence():
    first = [Wording("Hot tea.", 0.9), Wording("Warm tea.", 0.8), Wording("Good tea.", 0.7)]
    second = [Wording("Kind staff.", 0.6), Wording("Nice staff.", 0.1)]
    found = versions("Cold tea. Rude staff.", {(0, 9): first, (10, 21): second}, 3)
    assert [(each.output, each.confidence) for each in found] == [
        ("Hot tea. Kind staff.", 0.6),
        ("Warm tea. Kind staff.", 0.6),
        ("Hot tea. Nice staff.", 0.1),
    ]
    assert [(e.start, e.end, e.new) for e in found[0].edits] == [(0, 4, "Hot"), (10, 14, "Kind")]


@pytest.mark.parametrize(
    ("text", "start", "stop", "new", "expected"),
    [
        ("It's a good inn, I won't lie.", 3, 4, "awful", "It's an awful inn, I won't lie."),
        ("An awful price", 1, 2, "useful", "A useful price"),
        ("Not honest work", 0, 1, "a", "An honest work"),
        ("I won't be back.", 2, 3, "", "I will be back."),
        ("I can't recommend it", 2, 3, "highly", "I can highly recommend it"),
        ("I cannot recommend it", 2, 3, "highly", "I can highly recommend it"),
        ("It’s  clean", 2, 2, "not", "It’s  not  clean"),
    ],
)
def test_an_edit_mends_the_words_that_lean_on_it(text, start, stop, new, expected):
    source = words(text)
    edit = agreeing(Edit(start, stop, words(new)), source)
    assert respelled(text, as_typed(source, (edit,))) == expected


@pytest.mark.parametrize(
    ("text", "start", "stop", "new", "sound"),
    [
        ("great prices", 0, 0, "not a", False),
        ("great class", 0, 0, "not a", True),
        ("they kindly helped us", 1, 1, "did not", False),
        ("they need us", 1, 1, "do not", True),
        ("cold soup", 0, 0, "great", False),
        ("it was not even hot", 2, 3, "very", False),
        ("it was not even hot", 2, 4, "very", True),
        ("very cold soup", 1, 2, "very hot", False),
    ],
)
def test_usual_slips_are_refused(text, start, stop, new, sound):
    assert is_sound(Edit(start, stop, words(new)), words(text)) == sound


def test_a_clause_is_not_flipped_twice():
    found = combined(
        words("it is the best"), [(2, Edit(2, 2, ("not",))), (1, Edit(3, 4, ("worst",)))]
    )
    assert [" ".join(each.words) for each in found] == ["it is not the best", "it is the worst"]


def test_at_all_goes_with_its_negator():
    [found] = combined(words("not clean at all , no fun at all"), [(1, Edit(0, 1, ("very",)))])
    assert found.words == words("very clean , no fun at all")


def test_proposals_combine_edits_that_do_not_clash():
    good, fine, kind = Edit(0, 1, ("good",)), Edit(0, 1, ("fine",)), Edit(3, 4, ("good",))
    found = combined(words("bad soup , rude staff"), [(3, good), (1, fine), (1.5, kind)])
    assert [(each.gain, each.edits) for each in found] == [
        (3, (good,)),
        (2.5, (fine, kind)),
        (1.5, (kind,)),
        (1, (fine,)),
    ]


def test_opposites_keep_to_their_subject():
    opposed = {"soup": ("cold", "hot"), "staff": ("rude", "kind"), "bed": ("hard", "soft")}
    texts = {
        pole: [(subject, "was", both[side]) for subject, both in opposed.items()] * 100
        for side, pole in enumerate(("negative", "positive"))
    }
    meaning = {
        word: torch.eye(4)[topic] + torch.eye(4)[3] * (side - 0.5)
        for topic, both in enumerate(opposed.values())
        for side, word in enumerate(both)
    }

    def embed(phrases):
        return torch.stack([meaning[phrase[-1]] for phrase in phrases])

    table = Opposites(texts, embed, 2, 100, 0.05)
    for bad, good in zip(*(some[:3] for some in texts.values()), strict=True):
        assert applied(bad, rough_flip(bad, False, table, Random(0))) == good
        assert applied(good, rough_flip(good, True, table, Random(0))) == bad
    with pytest.raises(UserError, match="more rows"):
        Opposites(dict.fromkeys(texts, texts["negative"]), embed, 2, 100, 0.05)


def test_the_language_model_is_a_distribution_whatever_the_padding():
    torch.manual_seed(0)
    model = LabelledLanguageModel(12, 4, 8, 0.0).eval()
    rows = [(0, 5, word) for word in range(12)] + [(0, 5), (0, 5, 6, 7, 8)]
    found = model(rows, torch.ones(len(rows), dtype=torch.bool))
    assert found[:12].logsumexp(0).item() == pytest.approx(found[12].item(), abs=1e-5)
    assert model([(0, 5)], torch.tensor([False])) != found[12]


@given(st.integers(), st.sampled_from([1, 300]))
def test_sharing_beginnings_changes_no_likelihood(seed, count):
    torch.manual_seed(0)
    model = LabelledLanguageModel(12, 64, 128, 0.5).eval().requires_grad_(False)
    chance = Random(seed)
    rows = [(0, *chance.choices(range(12), k=chance.randint(1, 6))) for _ in range(count)]
    apart = [model(rows, torch.full([count], label)) for label in (False, True)]
    torch.testing.assert_close(model.under_both(rows), torch.stack(apart, 1))
