import pytest

from scripts.results import PAGES, RESULTS, page_with_tables
from tests.tiny import ROOT


@pytest.mark.parametrize("path", PAGES, ids=str)
def test_a_page_shows_the_recorded_figures(path):
    page = (ROOT / path).read_text(encoding="utf-8")
    assert page == page_with_tables(page, ROOT / RESULTS)


def test_every_result_has_its_preset():
    presets = {path.stem for path in ROOT.glob("conf/experiment/*.yaml")}
    assert {path.stem for path in (ROOT / RESULTS).glob("*.json")} <= presets
