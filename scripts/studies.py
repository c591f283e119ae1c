"""Record a study's tables in results/studies/, from the folder of its sweeps.

python -m scripts.studies msapt FOLDER
python -m scripts.studies margins FOLDER

MSAPT's study takes hours, so it can be recorded in parts: which test rows each run got right is
kept in results/studies/msapt/, and the tables are made from all that is there.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from scripts.results import STUDIES, machine
from sentilab.files import write_json
from sentilab.reporting.comparing import compare, relative_scores, row_means
from sentilab.reporting.gathering import Result, gather
from sentilab.reporting.tabulating import in_words
from sentilab.scoring.significance import paired_test, with_intervals
from sentilab.settings import Config

MARKS = STUDIES / "msapt"
_WHOLE = "`fast_msapt`"
_METHODS = (_WHOLE, "its generalist alone", "`sa_spot`", "`ript`", "`finetune`")
_ABLATIONS = (
    *(_WHOLE, *(f"a soft prompt of {length}" for length in (20, 10, 5))),
    *("no hard prompt", "a tenth of the mixed corpus"),
)


def _arm(settings: Config) -> str:
    if settings["model.name"] != "fast_msapt":
        return f"`{settings['model.name']}`"
    departures = {
        "its generalist alone": settings["trainer.max_epochs"] == 0,
        f"a soft prompt of {settings['model.prompt_length']}": settings["model.prompt_length"] < 50,
        "no hard prompt": settings["model.hard_prompts"] == [""],
        "a tenth of the mixed corpus": settings["model.generalist.max_train"] == 300,
    }
    return next((name for name, holds in departures.items() if holds), _WHOLE)


def _keep(result: Result) -> None:
    path = MARKS / f"{result.corpus}.json"
    kept = json.loads(path.read_bytes()) if path.exists() else {"test": result.test_set, "arms": {}}
    if kept["test"] != result.test_set:
        sys.exit(f"{result.run} has other test rows than the runs in {path}. Delete that file.")
    kept["arms"][_arm(result.settings)] = {
        "hardware": machine(),
        **{key: result.run.manifest[key] for key in ("seconds", "trained_with", "libraries")},
        "right": "".join(str(int(row["prediction"] == row["label"])) for row in result.rows),
    }
    write_json(path, kept)


def by_corpus(right: Mapping[str, Mapping[str, str]], arms: Sequence[str]) -> list[Config]:
    """A row for each arm, and a column for each corpus that has them all."""
    whole = {
        corpus: {arm: [*map(int, marks[arm])] for arm in arms}
        for corpus, marks in right.items()
        if marks.keys() >= {*arms}
    }
    gains = relative_scores(
        [{arm: sum(own) / len(own) for arm, own in marks.items()} for marks in whole.values()]
    )
    return [
        {"": arm}
        | {corpus: _cell(marks[arm], marks[_WHOLE]) for corpus, marks in whole.items()}
        | {"relative score": f"{gains[arm]:+.1%}"}
        for arm in arms
        if whole
    ]


def _cell(marks: Sequence[int], baseline: Sequence[int]) -> str:
    own, summary = row_means([marks])
    score, low, high = with_intervals(own, summary).values()
    p = paired_test(own, row_means([baseline])[0], summary)["score_p"]
    test = "" if marks is baseline else f"; p = {p:.{2 if p > 0.01 else 3}f}"
    return f"**{score:.3f}** ({low:.2f}-{high:.2f}{test})"


def records(study: str, results: Sequence[Result]) -> dict[str, Config]:
    if study == "margins":
        table = in_words(compare(results, None, None))
        return {"margins": {"hardware": machine(), "table": table}}
    for result in results:
        _keep(result)
    right = {
        path.stem: {arm: run["right"] for arm, run in json.loads(path.read_bytes())["arms"].items()}
        for path in sorted(MARKS.glob("*.json"))
    }
    return {
        "study_methods": {"table": by_corpus(right, _METHODS)},
        "study_ablations": {"table": by_corpus(right, _ABLATIONS)},
    }


if __name__ == "__main__":
    for name, record in records(sys.argv[1], gather([Path(sys.argv[2])]).results).items():
        if record["table"]:
            write_json(STUDIES / f"{name}.json", record)
