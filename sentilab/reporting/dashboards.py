"""Saved W&B workspaces for the usual studies."""

from typing import Any

import wandb_workspaces.reports.v2 as wr
import wandb_workspaces.workspaces as ws

_STEP = "trainer/global_step"


def dashboards(entity: str, project: str) -> list[Any]:
    length = wr.Config("model/prompt_length")
    margins: list[Any] = [wr.Config(f"model/margin_{size}") for size in ("small", "big")]
    implicit = wr.SummaryMetric("test/implicit_accuracy")
    boards = {
        "Prompt length": _sections(
            "val/accuracy",
            [_scatter(length, f"{split}/accuracy") for split in ("val", "test")],
            [_confusion()],
        ),
        "Margins": _sections(
            "val/accuracy",
            [
                _scatter(*margins, "val/accuracy"),
                wr.ParallelCoordinatesPlot(
                    columns=[
                        wr.ParallelCoordinatesPlotColumn(metric=each)
                        for each in (*margins, wr.SummaryMetric("test/accuracy"), implicit)
                    ]
                ),
            ],
            [_confusion()],
        ),
        "Transfer": _sections(
            "val/score",
            [
                wr.BarPlot(metrics=["test/joint"], title="joint"),
                _scatter("test/kept", "test/flipped", "test/fluent"),
                _scatter("test/self_bleu", "test/accuracy"),
            ],
            [wr.WeavePanelSummaryTable(table_name="val/samples")],
        ),
    }
    return [
        ws.Workspace(entity=entity, project=project, name=name, sections=sections)
        for name, sections in boards.items()
    ]


def _sections(selected: str, scores: list[Any], outputs: list[Any]) -> list[Any]:
    curves = ("train/loss", selected, "train/rows_per_second")
    panels = {
        "Scores": scores,
        "Training": [wr.LinePlot(title=key, x=_STEP, y=[key]) for key in curves],
        "Outputs": [wr.WeavePanelSummaryTable(table_name="test/predictions"), *outputs],
    }
    return [ws.Section(name=name, panels=some, is_open=True) for name, some in panels.items()]


def _scatter(*axes: Any) -> Any:
    """The third is the colour. A string names a score."""
    keys: list[Any] = [wr.SummaryMetric(each) if isinstance(each, str) else each for each in axes]
    return wr.ScatterPlot(title=keys[-1].name, **dict(zip("xyz", keys, strict=False)))


def _confusion() -> Any:
    return wr.CustomChart(
        query={"summaryTable": {"tableKey": "test/confusion_table"}},
        chart_name="wandb/confusion_matrix/v1",
        chart_fields={name: name for name in ("Actual", "Predicted", "nPredictions")},
        chart_strings={"title": "test/confusion"},
    )
