"""`lab.pool`: reads a folder of students' results files as one DataFrame."""

import os
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from modernart_widget._files import StrPath, write_atomic
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.analysis.export import GameFrame
from modernart_widget.classroom.pool import matching
from modernart_widget.classroom.pool.aside import Marked, ids_in
from modernart_widget.classroom.pool.groups import grouped
from modernart_widget.classroom.pool.merging import Merged, merge
from modernart_widget.classroom.pool.sources import Folder, HasRows, Running, Sources
from modernart_widget.classroom.pool.tables import export
from modernart_widget.classroom.pool.tables import reading as tables
from modernart_widget.classroom.pool.tables.terms import Terms
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import to_csv, to_frame
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.lab._numbers import generator

if TYPE_CHECKING:
    from anywidget import AnyWidget
    from matplotlib.figure import Figure

    from modernart_widget.classroom.pool.risk import RiskAversion

_MOST_IN_WARNING = 10
_EXAMPLE = 'lab.pool(table, format="first-price", market=lab.PrivateValues(4))'

Source = StrPath | HasRows


@checks_keywords
def pool(
    folder: Source | Sequence[Source] | pd.DataFrame,
    format: Any = None,
    market: Any = None,
    *,
    columns: Mapping[Any, str] | None = None,
    reserve: float = 0,
    units: int = 1,
) -> "Pool":
    """The results that a class's experiments saved in a folder, a zip or one file.

    It also takes an experiment itself, alone or in a room, and a list of any of these.

    With a `format` and a `market`, it reads any other table of bids, as files or as a DataFrame. `columns`
    then says which is which, as in {"Your bid": "bid"}.

    As a cell's result it shows the class on a chart that refreshes by itself. See `Pool`.
    """
    is_frame = isinstance(folder, pd.DataFrame)
    given = [] if is_frame else _listed(folder)
    if format is None and market is None and columns is None and not (is_frame or reserve or units != 1):
        return Pool(Sources(_opened(given, read), merge).current)
    if any(isinstance(each, HasRows) for each in given):
        raise TypeError("An experiment knows its own format and market. Those are for an outside table.")
    if format is None or market is None:
        raise TypeError(f"An outside table needs its format and its market: {_EXAMPLE}.")
    terms = Terms(format, market, reserve, units)
    table = tables.Table(terms, {} if columns is None else columns)
    if isinstance(folder, pd.DataFrame):
        try:
            merged = tables.merge({tables.FRAME: table.from_frame(folder)})
        except Unreadable as cause:
            raise ValueError(f"The DataFrame cannot be pooled: {cause}.") from None
        return Pool(lambda: merged, terms)
    files = Sources(_opened(given, table.from_file), tables.merge)
    if not files.current().rows and (
        faults := [each for each in files.current().problems if each.key == "left-out"]
    ):
        raise ValueError("\n".join(faults[:_MOST_IN_WARNING]))
    return Pool(files.current, terms)


def _listed(given: object) -> list[Source]:
    sources: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
    for each in sources or [given]:
        if not isinstance(each, str | os.PathLike | HasRows):
            found = "a DataFrame in a list" if isinstance(each, pd.DataFrame) else brief(each)
            raise TypeError(
                "folder must be the path of a folder, a zip or a file, an experiment, a list of these, or a "
                f"DataFrame, not {found}."
            )
    return sources


def _opened(sources: list[Source], read: Callable[[bytes], list[Any]]) -> list[Folder[Any] | Running]:
    return [
        Running(each, number)
        if isinstance(each, HasRows)
        else Folder(each, read, among_others=len(sources) > 1)
        for number, each in enumerate(sources, 1)
    ]


def _no_folder(path: str) -> str:
    return f"There is no folder or file {path!r}. Check the path, or wait until a student has played."


class Pool:
    """A class's results. Each use looks at its sources again, so it is always up to date."""

    def __init__(self, current: Callable[[], Merged], terms: Terms | None = None) -> None:
        self._marked, self._terms = Marked(current), terms
        self._merged = self._marked.current()
        if terms and self._merged.rows:
            _ = terms.theory  # a search belongs in this cell, not behind a click in the lecture

    @property
    def frame(self) -> pd.DataFrame:
        """A row for each round of each student."""
        rows = self._rows()
        return export.to_frame(rows, self._terms) if self._terms else to_frame(rows).drop(columns="run")

    @property
    def problems(self) -> list[str]:
        """A message for each file or row that was left out, or that needs a look."""
        _, problems, awaited = self._marked.current()
        return [*([_no_folder(awaited)] if awaited else []), *map(str, problems)]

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
            # An experiment has open formats beside sealed ones as a matter of course.
            if (obstacle := matching.obstacle(group)) and (obstacle != "open" or self._terms):
                warnings.warn(
                    f"{group.setting} cannot be matched: {matching.OBSTACLES[obstacle]}.", stacklevel=3
                )
            matches += matching.match(group, generator(seed))
        return GameFrame(matches, columns=list(matching.Match._fields))

    def risk_aversion(self) -> "RiskAversion":
        """ρ in the utility profit ** (1 − ρ), for the class and each student, with standard errors."""
        from modernart_widget.classroom.pool.risk import risk_aversion

        result, notes = risk_aversion(grouped(self._rows()))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return result

    @checks_keywords
    def live(self, *, language: str | None = None) -> "AnyWidget":
        """The view for the lecture: it refreshes, hides the names, and shows the theory on a click."""
        from modernart_widget.widget.classroom import Lecture

        return Lecture(self._marked, language)

    @checks_keywords
    def set_aside(self, rows: "pd.DataFrame | pd.Series[Any]", *, undo: bool = False) -> None:
        """Leave these rows of `frame` out of charts, means, matches and fits; with `undo`, count them again.

        They stay in `frame`, marked in its column `set_aside`. No student's file is changed.
        """
        self._marked.mark(ids_in(rows, self._marked.current().rows), not undo)

    def save(self, path: StrPath) -> None:
        """Write the whole class to one CSV file, in which a spreadsheet takes every name as text."""
        rows = self._rows()
        write_atomic(path, export.to_csv(export.to_frame(rows, self._terms)) if self._terms else to_csv(rows))

    def __repr__(self) -> str:
        return repr(self._merged)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.live()._repr_mimebundle_(**options)

    def _rows(self, depth: int = 0) -> Any:
        """`depth` counts the wrappers between the user's line, which a warning names, and our caller."""
        rows, problems, awaited = self._merged = self._marked.current()
        if awaited:
            raise FileNotFoundError(_no_folder(awaited))
        if problems:
            more = ["… and more: see .problems."] * (len(problems) > _MOST_IN_WARNING)
            warnings.warn("\n".join(problems[:_MOST_IN_WARNING] + more), stacklevel=3 + depth)
        return rows
