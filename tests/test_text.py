import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentilab.text.sentences import sentence_spans
from sentilab.text.spelling import respelled, spelled
from sentilab.text.tokens import tokens, words

PIECES = [
    "Dr.",
    "it's",
    "WASN'T",
    "won t",
    "好",
    "。",
    "!",
    ".",
    ",",
    '"',
    "4.5",
    "_num_",
    "é",
    "😀",
]
PIECES += [" ", " ", "  ", "\n", "\ufeff", "Joe’s", "The", "i", "s", "(", ")", "\ud83d"]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text()


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        ("it 's good .", ["It's good.", "it ' s good .", "it s good .", " IT’S  good. "]),
        ("i wo n't go", ["I won't go", "i won t go", "i won ' t go", "i wo n ' t go"]),
        ("_num_ stars", ["num_num stars", "_ num _ stars"]),
        ('a " green t - 1 "', ["a `` green t - 1 ''", "a “green t -1”"]),
        ("$ 4.50 at 6:30 , o'clock", ["$4.50 at 6:30, o'clock"]),
        ("很 好 ， wifi 快", ["很好，WiFi快"]),
    ],
)
def test_spellings_of_one_sentence_give_the_same_tokens(expected, spellings):
    assert {words(text) for text in (expected, *spellings)} == {tuple(expected.split())}


def test_judges_read_ordinary_spelling():
    text = "i ca n't say `` wow '' ( at $ _num_ ) ! it 's bad ."
    assert spelled(words(text)) == "I can't say \"wow\" (at $2)! It's bad."
    assert spelled(words("很好，WiFi快。")) == "很好，wifi快。"


@pytest.mark.parametrize(
    ("source", "output", "expected"),
    [
        (
            "The  soup at Joe’s was COLD!!",
            "the soup at joe 's was hot ! !",
            "The  soup at Joe’s was HOT!!",
        ),
        ("He was RUDE today", "he was very nice today too", "He was VERY NICE today too"),
        ("Great food , eh", "not great food , eh", "Not great food , eh"),
        ("Great food, eh", "bad food , eh", "Bad food, eh"),
        (
            "I waited 45 min for $3.50.",
            "i waited only _num_ min for $ _num_ .",
            "I waited only 45 min for $3.50.",
        ),
        ("It was slow.", "it took _num_ minutes .", "It took several minutes."),
        ("It was good.", "it was n't good .", "It wasn't good."),
        ("It wasn't good.", "it was good .", "It was good."),
        ("it was n't good .", "it was _num_ good , no ?", "it was _num_ good , no ?"),
        ("Maria was rude.", "i love maria .", "I love Maria."),
        ("The man from McDonald's left", "i hate the mcdonald 's man", "I hate the McDonald's man"),
        ('A "great" place', 'a " not great " place', 'A "not great" place'),
        ("WORST PLACE", "the best place", "THE BEST PLACE"),
        ("KFC的汉堡 很难吃！", "kfc 的 汉 堡 很 好 吃 ！", "KFC的汉堡 很好吃！"),
        ("I will return.", "i will n't return .", "I won't return."),
        ("Can wait!", "can n't wait !", "Can't wait!"),
        ("I won't return.", "i wo return .", "I will return."),
        ("It's very good.", "it 's n't good .", "It's not good."),
        ("The AI is bad.", "the ai is good .", "The AI is good."),
    ],
)
def test_an_edit_keeps_what_the_user_typed(source, output, expected):
    assert respelled(source, tuple(output.split())) == expected


@settings(max_examples=300)
@given(texts)
def test_no_edit_gives_the_text_itself(text):
    if found := tokens(text):
        text = text[found[0].start : found[-1].end]
        assert respelled(text, words(text)) == text


@settings(max_examples=300)
@given(texts, texts)
def test_any_edit_keeps_the_outputs_letters(source, output):
    forms = tuple(form for form in words(output) if form != "_num_" and form.isascii())
    letters = [c for c in respelled(source, forms).lower() if c.isalnum()]
    assert letters == [c for c in "".join(forms) if c.isalnum()]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid $4.50 on example.com. ", '"Never again!" ', "Well... fine"],
        ["great ! ! ! ", "really ?\r\n", "a list\n\n", "of lines"],
        ["很好吃！！", "就是贵，也慢。", "还会来"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [text[span] for span in sentence_spans(text, 64)] == [s.strip() for s in sentences]


@settings(max_examples=200)
@given(texts, st.integers(1, 6))
def test_sentences_hold_every_token_once_and_none_is_too_long(text, limit):
    inside = [
        [token for token in tokens(text) if span.start <= token.start < span.stop]
        for span in sentence_spans(text, limit)
    ]
    assert [token for some in inside for token in some] == tokens(text)
    assert all(0 < len(some) <= limit for some in inside)


def test_a_long_sentence_is_split_at_a_comma():
    text = "one two, three four five six"
    assert [text[span] for span in sentence_spans(text, 5)] == ["one two,", "three four five six"]
