"""The grades as a DataFrame."""

from collections.abc import Sequence

import pandas as pd

from modernart_widget.analysis.export import GameFrame
from modernart_widget.arena import reports
from modernart_widget.arena.grading.marking import Mark
from modernart_widget.art.markup import element

_FIGURES = ("score", "low", "high", "mean_money", "games")


class GradeFrame(GameFrame):
    """A frame that shows every student, and every remark to its end."""

    @property
    def _constructor(self) -> type["GradeFrame"]:
        return GradeFrame

    def _repr_html_(self) -> str | None:
        if "remarks" not in list(self.columns):
            return super()._repr_html_()
        heads = [self.index.name or "", *self.columns]
        rows = ([*map(_cell, heads, row)] for row in self.itertuples(name=None))
        words = [number for number, head in enumerate(heads) if not number or head in ("remarks", "file")]
        return reports.html_table([reports.text(head) for head in heads], rows, words)


def _cell(column: object, value: object) -> str:
    if isinstance(value, float):
        value = f"{value:,.0f}" if column == "mean_money" else f"{value:.3f}"
        value = value.replace("nan", "NaN")
    return element(
        "div", "min-width:24em" if column == "remarks" else "white-space:nowrap", reports.text(value)
    )


def table_of(marks: Sequence[Mark]) -> GradeFrame:
    students = pd.Index([mark.name for mark in marks], name="student")
    figures = [mark.score[: len(_FIGURES)] if mark.score else (None, None, None, None, 0) for mark in marks]
    frame = GradeFrame(figures, students, list(_FIGURES), dtype=float).astype({"games": int})
    frame["remarks"] = [" ".join(remark.line for remark in mark.remarks) for mark in marks]
    frame["file"] = [mark.path for mark in marks]
    return frame
