from scripts.results import PAGE, RESULTS, page_with_tables
from tests.tiny import ROOT


def test_the_results_page_shows_the_recorded_figures():
    page = (ROOT / PAGE).read_text(encoding="utf-8")
    assert page == page_with_tables(page, ROOT / RESULTS)


def test_every_result_has_its_preset():
    presets = {path.stem for path in ROOT.glob("conf/experiment/*.yaml")}
    assert {path.stem for path in (ROOT / RESULTS).glob("*.json")} <= presets
