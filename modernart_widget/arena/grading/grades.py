"""What `grade` returns."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from modernart_widget._files import StrPath
from modernart_widget._spelling import brief, nearest
from modernart_widget.arena import reports
from modernart_widget.arena.grading.feedback import Feedback, feedback
from modernart_widget.arena.grading.marking import Mark, folded
from modernart_widget.arena.grading.saving import Folder
from modernart_widget.arena.grading.terms import Terms
from modernart_widget.arena.reports import counted, listed
from modernart_widget.art.markup import element, name_html

if TYPE_CHECKING:
    from pandas import DataFrame

_HEADS = ("Student", "Score", "95% interval", "Remarks")
_DECIMALS = {"score": 4, "low": 4, "high": 4, "mean_money": 0}


class Grades:
    """A score and remarks for every student. It draws itself in a notebook."""

    def __init__(self, marks: Sequence[Mark], terms: Terms, source: Path) -> None:
        self._marks = {mark.name: mark for mark in marks}
        self._terms, self._source = terms, source

    @property
    def table(self) -> "DataFrame":
        """A row for each student: score (or NaN), low, high, mean_money, games, remarks, file."""
        from modernart_widget.arena.grading.table import table_of

        return table_of(list(self._marks.values()))

    def feedback(self, name: str) -> Feedback:
        """A student's page, as HTML text that shows in a notebook. It names no classmate."""
        if not isinstance(name, str) or name not in self._marks:
            raise KeyError(f"There is no student {brief(name)}. {self._hint(name)}")
        return feedback(self._marks[name], self._terms)

    def save(self, folder: StrPath) -> None:
        """Write grades.csv and a page for each student, in place of any that were saved there before."""
        path = Path(folder).expanduser()
        target = Folder(path)
        sheet = target.claim("grades", ".csv")
        pages = {target.claim(name, ".html"): self.feedback(name).encode() for name in self._marks}
        table = self.table.round(_DECIMALS).astype({"mean_money": "Int64"}).assign(page=list(pages))
        # With a byte-order mark, without which Excel garbles accents.
        target.replace({sheet: table.to_csv(lineterminator="\r\n").encode("utf-8-sig"), **pages})
        if sheet != "grades.csv":
            warnings.warn(f"The folder has a grades.csv of your own, so the table is {sheet}.", stacklevel=2)
        if path.resolve().is_relative_to(self._source):
            message = "The grades are saved among the submissions. Move them before you grade again."
            warnings.warn(message, stacklevel=2)

    def __repr__(self) -> str:
        width = max((len(name) for name in self._marks), default=0)
        lines = [self._caption]
        for mark in self._marks.values():
            score, interval = _figures(mark)
            lines.append(f"{mark.name:{width}}  {score:>8}  {interval}".rstrip())
            lines += [f"    {remark.line}" for remark in mark.remarks]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        rows = []
        for mark in self._marks.values():
            remarks = (element("div", "margin:.15em 0", reports.prose(each.line)) for each in mark.remarks)
            name = element("div", "min-width:9em", name_html(mark.name))
            rows.append([name, *_figures(mark), "".join(remarks)])
        return reports.page(reports.paragraph(self._caption), reports.html_table(_HEADS, rows, [0, 3]))

    @property
    def _caption(self) -> str:
        scores, terms = [mark.score for mark in self._marks.values() if mark.score], self._terms
        games = counted(scores[0].games if scores else terms.games, "game")
        return (
            f"{len(scores):,} of {counted(len(self._marks), 'student')} scored: the share won of {games} "
            f"{terms.in_words}, with seed {terms.seed}. Par is {terms.par:.0%}."
        )

    def _hint(self, name: object) -> str:
        typed = folded(str(name))
        guess = nearest(typed, map(folded, self._marks))
        near = [each for each in self._marks if typed in folded(each) or folded(each) == guess]
        if near and typed:
            return f"Did you mean {' or '.join(map(repr, near[:3]))}?"
        return f"The names are in .table.index: {listed(list(self._marks))}."


def _figures(mark: Mark) -> tuple[str, str]:
    score = mark.score
    return (f"{score.share:.1%}", f"{score.low:.1%} to {score.high:.1%}") if score else ("no score", "")
