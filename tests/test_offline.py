"""`sentilab export` and `sentilab download`."""

import hashlib
import shutil
from pathlib import Path

import pytest
from huggingface_hub import constants

import sentilab
from sentilab.commands.main import main
from tests.test_downloads import url  # noqa: F401


@pytest.mark.parametrize("model", ["sa_spot", "msapt"])
def test_an_export_needs_no_cache_no_hub_and_no_original(train_toy, backbones, monkeypatch, model):
    repository = Path("hub/models--own--tiny").absolute()
    shutil.copytree(backbones["bert"], repository / "snapshots" / ("a" * 40))
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("a" * 40)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(repository.parent))
    train_toy("trainer.max_epochs=1", model=model, backbone="own/tiny", folder="run")
    before = sentilab.load("run").predict(["good soup"])
    main(["export", "run", "a copy"])
    for target, message in (("a copy", "in use"), ("run/copy", "inside the run")):
        with pytest.raises(SystemExit, match=message):
            main(["export", "run", target])
    for folder in ("run", "hub", "cache"):
        shutil.rmtree(folder)
    assert sentilab.load("a copy").predict(["good soup"]) == before
    assert not any(path.name in ("predictions.jsonl", "last.ckpt") for path in Path().rglob("*"))


def test_download_fetches_the_corpus_and_trains_nothing(url, toy_file, toy_arguments):  # noqa: F811
    shutil.copyfile(toy_file, "served/toy.csv")
    checksum = hashlib.sha256(toy_file.read_bytes()).hexdigest()
    pinned = f"+data.downloads={{a:{{folder:toy,url:'{url}',checksums:{{toy.csv:'{checksum}'}}}}}}"
    main(["download", *toy_arguments(pinned, "trainer=gpu", data="toy/toy.csv")])
    assert Path("data/toy/toy.csv").read_bytes() == toy_file.read_bytes()
    assert sorted(path.name for path in Path().iterdir()) == ["data", "served"]
