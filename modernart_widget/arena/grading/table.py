"""The grades as a DataFrame."""

from collections.abc import Sequence

import pandas as pd

from modernart_widget.analysis.export import GameFrame
from modernart_widget.arena.grading.marking import Mark

_FIGURES = ("score", "low", "high", "mean_money", "games")


class GradeFrame(GameFrame):
    """A frame that shows every student, and every remark to its end."""

    @property
    def _constructor(self) -> type["GradeFrame"]:
        return GradeFrame

    def _repr_html_(self) -> str | None:
        with pd.option_context(
            "display.max_colwidth", None, "display.max_rows", None, "display.precision", 3
        ):
            return super()._repr_html_()


def table_of(marks: Sequence[Mark]) -> GradeFrame:
    students = pd.Index([mark.name for mark in marks], name="student")
    figures = [mark.score or (None, None, None, None, 0) for mark in marks]
    frame = GradeFrame(figures, students, list(_FIGURES), dtype=float).astype({"games": int})
    frame["remarks"] = [" ".join(remark.line for remark in mark.remarks) for mark in marks]
    frame["file"] = [mark.path for mark in marks]
    return frame
