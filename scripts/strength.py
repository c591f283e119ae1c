"""Plot what CTAT's strength trades, from a sweep of `evaluate.py -m model.strength=...`.

python -m scripts.strength SWEEP
"""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from sentilab.runs import Run

PLOT = Path("docs/strength.png")
_CURVES = {
    "accuracy": "accuracy, n-gram judge",
    "transformer_accuracy": "accuracy, transformer judge",
    "joint": "joint",
}

if __name__ == "__main__":
    jobs = [Run(path.parent).metrics for path in Path(sys.argv[1]).glob("*/metrics.json")]
    jobs.sort(key=lambda job: job["test/strength"])
    figure = Figure((6.5, 4), layout="constrained")
    axes = figure.subplots()
    for name, label in _CURVES.items():
        points = [(job["test/self_bleu"], job[f"test/{name}"]) for job in jobs]
        axes.plot(*zip(*points, strict=True), marker="o", markersize=4, label=label)
    for job in jobs:
        place = job["test/self_bleu"], job["test/joint"]
        axes.annotate(f"{job['test/strength']:g}", place, (-4, 6), textcoords="offset points")
    axes.set(xlabel="BLEU against the source", ylim=(0, 1), title="The numbers are strengths")
    axes.legend()
    figure.savefig(PLOT, dpi=100, metadata={"Software": None})
