"""`lab.pool`: reads a folder of students' results files as one DataFrame."""

import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import pandas as pd

from modernart_widget._causes import Cause, because, cause_of
from modernart_widget._files import Found, StrPath, walk, write_atomic
from modernart_widget._spelling import brief, checks_keywords
from modernart_widget.analysis.export import GameFrame
from modernart_widget.classroom.pool import matching
from modernart_widget.classroom.pool.groups import grouped
from modernart_widget.classroom.pool.merging import Merged, merge
from modernart_widget.classroom.pool.tables import export
from modernart_widget.classroom.pool.tables import reading as tables
from modernart_widget.classroom.pool.tables.terms import Terms
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import to_csv, to_frame
from modernart_widget.classroom.results.sheets import MOST_BYTES, NotResults, Unreadable
from modernart_widget.lab._numbers import generator

if TYPE_CHECKING:
    from anywidget import AnyWidget
    from matplotlib.figure import Figure

    from modernart_widget.classroom.pool.risk import RiskAversion

# We cannot read the last, but a student who hands one in must not vanish without a word.
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".xls", ".numbers")
_MOST_IN_WARNING = 10
_EXAMPLE = 'lab.pool(table, format="first-price", market=lab.PrivateValues(4))'

T = TypeVar("T")


@checks_keywords
def pool(
    folder: StrPath | pd.DataFrame,
    format: Any = None,
    market: Any = None,
    *,
    columns: Mapping[Any, str] | None = None,
    reserve: float = 0,
    units: int = 1,
) -> "Pool":
    """The results that a class's experiments saved in a folder, a zip or one file.

    With a `format` and a `market`, it reads any other table of bids, as files or as a DataFrame. `columns`
    then says which is which, as in {"Your bid": "bid"}.

    As a cell's result it shows the class on a chart that refreshes by itself. See `Pool`.
    """
    is_frame = isinstance(folder, pd.DataFrame)
    if not (is_frame or isinstance(folder, str | os.PathLike)):
        raise TypeError(
            f"folder must be the path of a folder, a zip or a file, or a DataFrame, not {brief(folder)}."
        )
    if format is None and market is None and columns is None and not (is_frame or reserve or units != 1):
        return Pool(_Folder(folder, read, merge).current)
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
    files = _Folder(folder, table.from_file, tables.merge)
    if not files.current().rows and (
        faults := [each for each in files.current().problems if each.key == "left-out"]
    ):
        raise ValueError("\n".join(faults[:_MOST_IN_WARNING]))
    return Pool(files.current, terms)


class Pool:
    """A class's results. Each use looks at the folder again, so it is always up to date."""

    def __init__(self, current: Callable[[], Merged], terms: Terms | None = None) -> None:
        self._current, self._terms = current, terms
        self._merged = current()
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

        return Lecture(self._current, language)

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
        rows, problems = self._merged = self._current()
        if problems:
            more = ["… and more: see .problems."] * (len(problems) > _MOST_IN_WARNING)
            warnings.warn("\n".join(problems[:_MOST_IN_WARNING] + more), stacklevel=3 + depth)
        return rows


class _Folder(Generic[T]):
    """Reads each file once, and merges them again when any has changed."""

    def __init__(
        self, path: Any, read: Callable[[bytes], list[T]], merge: Callable[[Mapping[str, list[T]]], Merged]
    ) -> None:
        self._path, self._reader, self._merge = Path(path).expanduser().absolute(), read, merge
        # A file that is named must not be passed over for its ending.
        self._suffixes = (*_SUFFIXES, self._path.suffix.lower()) if self._path.is_file() else _SUFFIXES
        self._files: dict[Found, list[T] | Cause] = {}
        self._merged = Merged([], [])

    def current(self) -> Merged:
        """The same object as before, if no file has changed."""
        found = walk(self._path, self._suffixes, MOST_BYTES)
        if found != list(self._files):
            self._files = {
                file: self._files[file] if file in self._files else self._read(file) for file in found
            }
            read = [(str(file.name), rows) for file, rows in self._files.items()]
            rows, notes = self._merge({name: rows for name, rows in read if not isinstance(rows, str)})
            left_out = [
                because("left-out", f"{name} is left out: {cause}.", cause, file=name)
                for name, cause in read
                if isinstance(cause, str)
            ]
            self._merged = Merged(rows, left_out + notes)
        return self._merged

    def _read(self, file: Found) -> list[T] | Cause:
        """Its rows, or the cause of there being none."""
        try:
            return file.problem or self._reader(file.data)
        except Unreadable as cause:
            # Learning platforms put a .txt receipt beside each file that is handed in.
            is_receipt = isinstance(cause, NotResults) and file.name.suffix.lower() == ".txt"
            return [] if is_receipt else cause_of(cause)
