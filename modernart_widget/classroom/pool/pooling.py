"""`lab.pool`: reads a folder of students' results files as one DataFrame."""

import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from modernart_widget._causes import Cause, because, cause_of
from modernart_widget._files import Found, StrPath, walk, write_atomic
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.classroom.pool import matching
from modernart_widget.classroom.pool.groups import grouped
from modernart_widget.classroom.pool.merging import Merged, merge
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import Row, to_csv, to_frame
from modernart_widget.classroom.results.sheets import MOST_BYTES, NotResults, Unreadable
from modernart_widget.lab._numbers import generator

if TYPE_CHECKING:
    from anywidget import AnyWidget
    from matplotlib.figure import Figure

# We cannot read the last, but a student who hands one in must not vanish without a word.
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".xls", ".numbers")
_MOST_IN_WARNING = 10
_OBSTACLES = {
    "common": "each student's signals were about other lots",
    "few": "there are fewer students than bidders",
}


@checks_keywords
def pool(folder: StrPath) -> "Pool":
    """The results that a class's experiments saved in a folder, a zip or one file.

    As a cell's result it shows the class on a chart that refreshes by itself. See `Pool`.
    """
    try:
        path = Path(folder).expanduser().absolute()
    except TypeError:
        raise TypeError(f"folder must be the path of a folder or a zip, not {brief(folder)}.") from None
    return Pool(path)


class Pool:
    """A class's results. Each use looks at the folder again, so it is always up to date."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[Found, list[Row] | Cause] = {}
        self._merged = Merged([], [])
        self._current()

    @property
    def frame(self) -> pd.DataFrame:
        """A row for each round of each student."""
        return to_frame(self._rows()).drop(columns="run")

    @property
    def problems(self) -> list[str]:
        """A message for each file that was left out, or that needs a look."""
        return list(map(str, self._current().problems))

    @checks_keywords
    def plot(self, *, theory: bool = True) -> "Figure":
        """The class's bids in each treatment, with the equilibrium unless `theory` is False."""
        from modernart_widget.classroom.pool.figure import plot_class

        return plot_class(grouped(self._rows(depth=1)), theory=theory)

    @checks_keywords
    def match(self, *, seed: int | None = 1) -> pd.DataFrame:
        """Auctions between classmates, drawn at random from their sealed bids: a row for each."""
        matches: list[matching.Match] = []
        for group in grouped(self._rows(depth=1)):
            if cause := _OBSTACLES.get(matching.obstacle(group) or ""):
                warnings.warn(f"{group.setting} cannot be matched: {cause}.", stacklevel=3)
            matches += matching.match(group, generator(seed))
        return pd.DataFrame(matches, columns=list(matching.Match._fields))

    @checks_keywords
    def live(self, *, language: str | None = None) -> "AnyWidget":
        """The view for the lecture: it refreshes, hides the names, and shows the theory on a click."""
        from modernart_widget.widget.classroom import Lecture

        return Lecture(self._current, language)

    def save(self, path: StrPath) -> None:
        """Write the whole class to one CSV file, in which a spreadsheet takes every name as text."""
        write_atomic(path, to_csv(self._rows()))

    def __repr__(self) -> str:
        return repr(self._merged)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.live()._repr_mimebundle_(**options)

    def _current(self) -> Merged:
        """The same object as before, if no file has changed."""
        found = walk(self._folder, _SUFFIXES, MOST_BYTES)
        if found != list(self._files):
            self._files = {file: self._files[file] if file in self._files else _read(file) for file in found}
            read = [(str(file.name), rows) for file, rows in self._files.items()]
            rows, notes = merge({name: rows for name, rows in read if not isinstance(rows, str)})
            left_out = [
                because("left-out", f"{name} is left out: {cause}.", cause, file=name)
                for name, cause in read
                if isinstance(cause, str)
            ]
            self._merged = Merged(rows, left_out + notes)
        return self._merged

    def _rows(self, depth: int = 0) -> list[Row]:
        """`depth` counts the wrappers between the user's line, which a warning names, and our caller."""
        rows, problems = self._current()
        if problems:
            more = ["… and more: see .problems."] * (len(problems) > _MOST_IN_WARNING)
            warnings.warn("\n".join(problems[:_MOST_IN_WARNING] + more), stacklevel=3 + depth)
        return rows


def _read(file: Found) -> list[Row] | Cause:
    """Its rows, or the cause of there being none."""
    try:
        return file.problem or read(file.data)
    except Unreadable as cause:
        # Learning platforms put a .txt receipt beside each file that is handed in.
        return [] if isinstance(cause, NotResults) and file.name.suffix.lower() == ".txt" else cause_of(cause)
