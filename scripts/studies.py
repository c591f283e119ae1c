"""Record a study's tables in results/studies/, from the folder of its sweeps.

python -m scripts.studies msapt FOLDER
python -m scripts.studies margins FOLDER
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from more_itertools import map_reduce

from scripts.results import STUDIES, machine
from sentilab.files import write_json
from sentilab.reporting.comparing import compare
from sentilab.reporting.gathering import Result, gather
from sentilab.reporting.tabulating import figures, in_words
from sentilab.settings import Config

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


def _by_corpus(results: Sequence[Result], arms: Sequence[str]) -> list[Config]:
    """A row for each arm, and a column for each corpus that has them all."""
    own = [result for result in results if result.settings["arm"] in arms]
    corpora = map_reduce(own, lambda result: result.corpus).values()
    whole = [result for some in corpora if len(some) == len(arms) for result in some]
    rows = map_reduce(figures(compare(whole, None, _WHOLE)), lambda row: row["arm"])
    return [
        {"": arm}
        | {row["corpus"]: _cell(row) for row in rows[arm]}
        | {"relative score": f"{rows[arm][0]['relative_score']:+.1%}"}
        for arm in arms
    ]


def _cell(row: Config) -> str:
    test = "" if row["p"] is None else f"; p = {row['p']:.{2 if row['p'] > 0.01 else 3}f}"
    return f"**{row['mean']:.3f}** ({row['low']:.2f}-{row['high']:.2f}{test})"


def tables(study: str, results: Sequence[Result]) -> dict[str, list[Config]]:
    if study == "margins":
        return {"margins": [*in_words(compare(results, None, None))]}
    for result in results:
        result.settings = {"model.name": "", "arm": _arm(result.settings)}
    return {
        "study_methods": _by_corpus(results, _METHODS),
        "study_ablations": _by_corpus(results, _ABLATIONS),
    }


if __name__ == "__main__":
    for name, table in tables(sys.argv[1], gather([Path(sys.argv[2])]).results).items():
        write_json(STUDIES / f"{name}.json", {"hardware": machine(), "table": table})
