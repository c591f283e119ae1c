"""The leaderboards' tables and plot."""

from collections import defaultdict
from pathlib import Path

import yaml
lazy from matplotlib.figure import Figure

from sentilab.settings import Config

SYSTEMS = Path(__file__).with_name("systems.yaml")
_NAMED_GAMES = ("copy", "retrieve")  # in the plot, where more names would overlap


def score_row(scores: Config) -> Config:
    def shown(name: str, digits: int) -> str:
        return f"{scores[name]:.{digits}f}" if name in scores else ""

    return {
        "joint": f"**{shown('joint', 3)}** ({shown('joint_low', 2)}-{shown('joint_high', 2)})",
        "plain joint": shown("plain_joint", 3),
        **{name: shown(name, 2) for name in ("flipped", "kept", "fluent", "accuracy")},
        "self-BLEU": shown("self_bleu", 1),
        "ref-BLEU": shown("ref_bleu", 1),
        "perplexity": shown("perplexity", 0),
    }


def rewriter_tables(results: dict[str, Config]) -> dict[str, list[Config]]:
    """A table for each model's presets, and one for its ablations, which have no references."""
    tables = defaultdict(list)
    for name, result in results.items():
        for run in result["runs"]:
            scores = {key.removeprefix("test/"): value for key, value in run["metrics"].items()}
            row = {"preset": f"`{name}`"} | score_row(scores)
            minutes = {"minutes": f"{(run['seconds'] + run.get('stage_seconds', 0)) / 60:.0f}"}
            if name.startswith("retrieve"):
                tables["retrieve"].append(row | {"judges on the sources": _judges_accuracy(scores)})
            elif name.startswith(("ctat", "balance_ctat")):
                tables["ctat_test"].append(row | _ctat_columns(scores) | minutes)
            elif name.startswith(("smrfgan", "data_lstm")):
                tables["smrfgan_test"].append(row | {"CON": f"{scores['con']:.3f}"} | minutes)
            elif name.startswith("editor"):
                unchanged = {"unchanged": f"{scores['unchanged']:.3f}"}
                tables["editor_test"].append(row | unchanged | minutes)
            elif "ref_bleu" in scores:
                tables["prompt_transfer_test"].append(row | minutes)
                tables["prompt_transfer_guide"].append(_guide_row(name, scores))
            else:
                if len(result["runs"]) > 1:
                    row["preset"] += f", {run['contrast']}"
                tables["prompt_transfer_ablations"].append({k: v for k, v in row.items() if v})
    return tables


def _ctat_columns(scores: Config) -> Config:
    return {
        "first-reference BLEU": f"{scores['ref1_bleu']:.1f}",
        "GM": f"**{scores['gm2']:.1f}**",
        "unchanged": f"{scores['unchanged']:.3f}",
        "strength": f"{scores['strength']:g}",
    }


def _guide_row(name: str, scores: Config) -> Config:
    columns = {
        "accuracy by its own guide": "guide_accuracy",
        "passed its check": "guide_passed",
        "by the n-gram judge": "accuracy",
        "by the transformer judge": "transformer_accuracy",
        "flipped": "flipped",
    }
    return {"preset": f"`{name}`"} | {title: f"{scores[k]:.3f}" for title, k in columns.items()}


def _judges_accuracy(scores: Config) -> str:
    return f"{scores['ngram_on_sources']:.3f}, {scores['transformer_on_sources']:.3f}"


def leaderboard_tables(name: str, board: Config) -> dict[str, list[Config]]:
    credits = yaml.safe_load(SYSTEMS.read_bytes())["credits"]
    first = board["games"]["copy"]["signature"]

    def credited(rank: int, system: str, scores: Config) -> Config:
        who, repository = credits[system]
        mark = "" if scores["signature"] == first else " †"
        return {
            "": rank,
            "system": system + mark,
            "by": f"[{who}](https://github.com/{repository})",
        }

    return {
        name: [
            credited(rank, *item) | score_row(item[1])
            for rank, item in enumerate(_ranked(board["systems"]), 1)
        ],
        f"{name}_games": [{"game": game} | score_row(s) for game, s in _ranked(board["games"])],
    }


def plot(boards: dict[str, Config], path: Path) -> None:
    figure = Figure((12, 5.5), layout="constrained")
    for axes, (name, board) in zip(figure.subplots(1, len(boards)), boards.items(), strict=True):
        ranks = {system: str(n) for n, (system, _) in enumerate(_ranked(board["systems"]), 1)}
        labels = ranks | {game: game for game in _NAMED_GAMES}
        for kind, marker in (("systems", "o"), ("games", "x")):
            points = {label: (s["self_bleu"], s["accuracy"]) for label, s in board[kind].items()}
            axes.scatter(*zip(*points.values(), strict=True), marker=marker, s=12, label=kind)
            for label in sorted(labels.keys() & points.keys()):
                axes.annotate(
                    labels[label], points[label], (2, 2), textcoords="offset points", size=7
                )
        axes.set(title=name.capitalize(), xlim=(-3, 110), ylim=(0, 1.05))
        axes.set(xlabel="content: BLEU against the source", ylabel="accuracy")
        axes.legend(loc="lower left")
    figure.savefig(path, dpi=100, metadata={"Software": None})


def _ranked(rows: Config) -> list[tuple[str, Config]]:
    return sorted(rows.items(), key=lambda item: -item[1]["joint"])
