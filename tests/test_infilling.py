"""Prompt transfer's steps, on a scripted guide and filler."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sentilab.errors import UserError
from sentilab.infilling.candidates import Candidates
from sentilab.infilling.filler import MASK, Guess
from sentilab.infilling.guide import Guide, lowest_precise
from sentilab.infilling.prompts import Prompts, Request
from sentilab.infilling.rounds import Rounds
from sentilab.infilling.style_words import StyleWords
from sentilab.infilling.tagging import Tagger
from sentilab.text.contractions import contracted, expanded
from sentilab.text.tokens import words

ODDS = {"good": 50, "great": 90, "tasty": 60, "hot": 30, "love": 70, "really": 25, "fine": 3}
ODDS |= {"bad": 1 / 50, "cold": 1 / 30, "rude": 1 / 80, "mess": 1 / 40, "not": 1 / 5000}
TAGS = {"soup": "NOUN", "mess": "NOUN", "love": "VERB", "came": "VERB", "really": "ADV"}
TAGS |= dict.fromkeys(["good", "bad", "cold", "rude", "red", "tasty", "fine"], "ADJ")
PHRASES = {"negative": ["awful!"], "positive": ["super!"]}


def read(texts):
    def scores(text):
        odds = 1.0
        for word in text:
            odds *= ODDS.get(word, 1)
        return {"negative": 1 / (1 + odds), "positive": odds / (1 + odds)}

    return list(map(scores, texts))


@pytest.fixture
def guide():
    guide = Guide(read)
    levels = {"sentence": 0.9, "word": 0.95, "leaning": 0.7}
    guide.thresholds = {kind: {"negative": p, "positive": p} for kind, p in levels.items()}
    return guide


def style_words(rule, guide):
    """Attention rises along the sentence."""
    return StyleWords(
        rule,
        lambda texts: [list(range(len(text))) for text in texts],
        lambda texts: [[TAGS.get(word, "DET") for word in text] for text in texts],
        guide,
    )


def scripted(answers, asked=None):
    """A filler. `answers` gives a prompt's guesses for each of its masks."""

    def masks(text):
        if asked is not None:
            asked.append(" ".join(text).replace(MASK, "_"))
        lines = answers(text) if text[1] != "opposite" else [{"cold": "hot"}.get(text[3], "the")]
        return [[Guess(word, 0.5**n) for n, word in enumerate(line.split(), 1)] for line in lines]

    return lambda texts: list(map(masks, texts))


def rounds(guide, fill, templates=("source", "phrase", "continuation", "both"), continued=None):
    def continuer(texts, length, seed):
        continued.extend(texts)
        return [" we left"] * len(texts)

    prompts = Prompts(templates, "but", PHRASES, 15, continuer)
    candidates = Candidates(fill, guide, "likelihood", ())
    return Rounds(style_words("gradual", guide), prompts, candidates, guide, delete_not=True)


@pytest.mark.parametrize(
    ("rule", "text", "first", "reserve"),
    [
        ("unfiltered", "cold soup came to us .", "us to came", ""),
        ("paper", "rude , not good , the red soup came .", "came red rude not good", ""),
        ("paper", "the soup", "soup", ""),
        ("gradual", "rude , not good , the red soup came , a mess", "not mess rude", "came red"),
        ("gradual", "the red soup came", "came", "red"),
    ],
)
def test_each_rule_masks_its_words(guide, rule, text, first, reserve):
    [masking] = style_words(rule, guide)([words(text)], ["negative"])
    found = [sorted(words(text)[at] for at in places) for places in masking]
    assert found == [sorted(first.split()), sorted(reserve.split())]


def test_an_adverb_waits_so_that_nothing_is_negated_twice(guide):
    assert style_words("gradual", guide)([("really", "love", "it")], ["positive"]) == [([1], [0])]


def test_the_four_prompts():
    templates = ["source", "phrase", "continuation", "both", "none"]
    prompts = Prompts(templates, "but", PHRASES, 15, lambda texts, *_: [" We left."] * len(texts))
    requests = [Request(("so", MASK, "."), ("so", "bad", "."), "negative", n) for n in range(5)]
    clauses = [", but so bad .", ", but awful !", ", but we left .", ", but awful ! we left .", "."]
    assert prompts(requests) == [("so", MASK, *clause.split()) for clause in clauses]
    [adverbial] = Prompts(templates, "by contrast", PHRASES, 15, None)(requests[1:2])
    assert adverbial[2:] == (".", "by", "contrast", ",", "awful", "!")


def test_the_papers_ranking_prefers_late_guesses_and_repairs_opposites(guide):
    fill = scripted(lambda text: ["great tasty ##ly cold bad love"])
    [[ranked]] = Candidates(fill, guide, "paper", ["great"])([("so", MASK)], ["positive"])
    assert [(c.word, c.opposite_of) for c in ranked] == [
        *(("hot", "cold"), ("tasty", None), ("great", None))
    ]
    assert ranked[0].score / ranked[1].score == pytest.approx(0.75 * 30 / 31 / (0.35 * 60 / 61))
    assert ranked[1].score == ranked[2].score


def test_our_ranking_repairs_only_in_need_and_never_swears(guide):
    def best(line):
        candidates = Candidates(scripted(lambda text: [line]), guide, "likelihood", ())
        return [each.word for each in candidates([("so", MASK)], ["positive"])[0][0]]

    assert best("cold red fine tasty") == ["tasty", "fine", "red"]
    assert best("cold red") == ["hot", "red"]
    assert best("fucking 42 bad") == []


def test_a_partial_fill_is_kept_and_no_word_fills_two_masks(guide):
    asked = []
    fill = scripted(lambda text: ["good", "good"] if text.count(MASK) > 1 else ["tasty"], asked)
    [draft] = rounds(guide, fill)([words("rude and bad")], ["positive"])
    output, account = draft.result()
    assert output == ("good", "and", "tasty") and account["passed"]
    assert asked == ["_ and _ , but rude and bad", "good and _ , but rude and bad"]


def test_a_failed_check_takes_the_next_prompt_and_continues_only_then(guide):
    continued = []
    fill = scripted(lambda text: ["good" if "left" in text or "tea" in text else "red"])
    texts = [words("bad tea"), words("bad soup")]
    quick, slow = rounds(guide, fill, continued=continued)(texts, ["positive"] * 2)
    assert [len(quick.rounds), len(slow.rounds)] == [1, 3]
    assert slow.result()[0] == ("good", "soup")
    assert continued == ["Awful! Bad soup. Furthermore,"]


def test_three_same_answers_are_accepted_and_no_answer_changes_nothing(guide):
    for guess, expected, tries in (("red", "red soup", 3), ("42", "bad soup", 5)):
        steps = rounds(guide, scripted(lambda text, guess=guess: [guess]), ["source"] * 5)
        output, account = steps([words("bad soup")], ["positive"])[0].result()
        assert (output, account["passed"], len(account["rounds"])) == (
            words(expected),
            False,
            tries,
        )


def test_not_is_deleted_without_a_prompt(guide):
    [draft] = rounds(guide, scripted(None))([words("It's true: we won't love it")], ["positive"])
    assert draft.result()[0] == words("It's true: we will love it")


def test_a_sentence_of_the_target_sentiment_is_left_alone(guide):
    [draft] = rounds(guide, scripted(None))([words("the soup came tasty")], ["positive"])
    output, account = draft.result()
    assert (output, account["masked"], account["passed"]) == (draft.source, [], True)


@given(st.lists(st.sampled_from(["it", "'s", "ca", "n't", "been", "i", "'m", "wo", "do", "."])))
def test_what_is_not_edited_gets_its_contractions_back(forms):
    assert contracted(expanded(tuple(forms)), tuple(forms)) == tuple(forms)


@given(st.lists(st.tuples(st.floats(0, 0.99), st.booleans()), min_size=1), st.floats(0.5, 1))
def test_a_threshold_is_the_lowest_with_its_precision(rows, precision):
    def reaches(threshold):
        over = [right for value, right in rows if value >= threshold]
        return bool(over) and sum(over) / len(over) >= precision

    found = lowest_precise(*zip(*rows, strict=True), precision, 0.5)
    assert found == 1 or reaches(found)
    assert not any(reaches(value) for value, _ in rows if 0.5 <= value < found)


def test_alpha_rises_until_neutral_sentences_are_positive():
    def three(texts):
        return [{"negative": 0, "neutral": float(t[0]), "positive": 0.01} for t in texts]

    guide, texts = Guide(three), [("0.86",), ("0.9",), ("0.95",), ("0.97",)]
    guide.thresholds = guide.calibrate(texts, ["positive", "negative", *["positive"] * 2], 0.98, 0)
    assert guide.thresholds == {"sentence": {"neutral": 0.95}}
    assert [v.polarity for v in guide.check(texts)] == ["neutral"] * 2 + ["positive"] * 2


def test_a_missing_tagger_says_how_to_get_it():
    with pytest.raises(UserError, match="spacy download en_no_such"):
        Tagger("en_no_such")
