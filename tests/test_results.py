import pytest

from scripts.results import PAGES, RESULTS, page_with_tables
from scripts.studies import by_corpus
from tests.tiny import ROOT


@pytest.mark.parametrize("path", PAGES, ids=str)
def test_a_page_shows_the_recorded_figures(path):
    page = (ROOT / path).read_text(encoding="utf-8")
    assert page == page_with_tables(page, ROOT / RESULTS)


def test_every_result_has_its_preset():
    presets = {path.stem for path in ROOT.glob("conf/experiment/*.yaml")}
    assert {path.stem for path in (ROOT / RESULTS).glob("*.json")} <= presets


def test_a_studys_table_has_the_corpora_that_have_every_arm():
    arms = ["`fast_msapt`", "`ript`"]
    right = {"whole": {arms[0]: "1110" * 50, arms[1]: "1000" * 50}, "begun": {arms[0]: "11"}}
    first, second = by_corpus(right, arms)
    assert [*first] == ["", "whole", "relative score"]
    assert first["whole"].startswith("**0.750** (0.") and "p =" not in first["whole"]
    assert second["whole"].startswith("**0.250**") and second["whole"].endswith("p = 0.001)")
    assert (first["relative score"], second["relative score"]) == ("+50.0%", "-50.0%")
    assert by_corpus(right, [*arms, "not run"]) == []
