"""The MPQA subjectivity lexicon (Wilson, Wiebe and Hoffmann 2005). It is GPL, so not bundled."""

from collections import defaultdict
from pathlib import Path

from sentilab.datamodules.downloads import Download, locate

_NAME = "subjclueslen1-HLTEMNLP05.tff"
MPQA = Download(
    "mpqa",
    "https://raw.githubusercontent.com/cindithompson/semeval/"
    "6d8f2c4331d54da5070070c3be6dda01250ede4b",
    {_NAME: "27175e6d94c11b640bdcd778654bce56195a28e37b510885e50118762331cfbf"},
)


def mpqa_words() -> dict[str, list[str]]:
    return strong_words(locate(f"{MPQA.folder}/{_NAME}", [MPQA]))


def strong_words(path: Path) -> dict[str, list[str]]:
    """The strongly subjective words of each polarity, without those that have two."""
    polarities = defaultdict(set)
    for line in path.read_text(encoding="utf-8").splitlines():
        # By key: some lines have stray or repeated fields.
        entry = dict(field.partition("=")[::2] for field in line.split())
        if entry.get("type") == "strongsubj":
            polarities[entry["word1"]].add(entry["priorpolarity"])
    return {
        polarity: [word for word, found in polarities.items() if found == {polarity}]
        for polarity in ("negative", "neutral", "positive")
    }
