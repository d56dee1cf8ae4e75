"""A DataFrame that escapes players' names when it is exported or shown.

A spreadsheet runs a cell such as `=1+1` as a formula, and a notebook typesets `$x$`. The guard has to sit in
the frame's class, because users export it themselves; filtering, sorting and grouping keep that class.
"""

from typing import Any

import pandas as pd

from modernart_widget._files import as_text_cell
from modernart_widget.art.markup import without_maths


def _as_text(value: Any) -> Any:
    return as_text_cell(value) if isinstance(value, str) else value


def _labels_as_text(labels: "pd.Index[Any]") -> "pd.Index[Any]":
    levels = [_as_text(name) for name in labels.names]
    if isinstance(labels, pd.MultiIndex):
        return labels.set_levels([list(map(_as_text, level)) for level in labels.levels]).set_names(levels)
    return (labels.map(_as_text) if labels.dtype.kind in "OU" else labels).set_names(levels)


def _for_spreadsheet(data: "pd.DataFrame | pd.Series[Any]") -> pd.DataFrame:
    """A plain copy, with an apostrophe before any text that would be run."""
    frame = pd.DataFrame(data, copy=True)
    for place, dtype in enumerate(frame.dtypes):
        if dtype.kind in "OU":
            cells = [_as_text(value) for value in frame.iloc[:, place]]
            frame.isetitem(place, pd.array(cells, dtype=object))
    frame.index, frame.columns = _labels_as_text(frame.index), _labels_as_text(frame.columns)
    return frame


class _Exports:
    def to_csv(self: Any, *args: Any, **options: Any) -> Any:
        """As in pandas, with an apostrophe before a name that a spreadsheet would run as a formula."""
        return _for_spreadsheet(self).to_csv(*args, **_matching(options))

    def to_excel(self: Any, *args: Any, **options: Any) -> None:
        """As in pandas, with an apostrophe before a name that a spreadsheet would run as a formula."""
        _for_spreadsheet(self).to_excel(*args, **_matching(options))

    def value_counts(self, *args: Any, **options: Any) -> Any:
        """As in pandas, which would give a plain Series here."""
        return GameSeries(super().value_counts(*args, **options))  # type: ignore[misc]


def _matching(options: dict[str, Any]) -> dict[str, Any]:
    """After a pivot, `columns=` picks by names, which have to be guarded in the same way."""
    if options.get("columns") is None:
        return options
    return {**options, "columns": [_as_text(label) for label in options["columns"]]}


class GameFrame(_Exports, pd.DataFrame):  # type: ignore[misc]
    """A DataFrame whose names stay text in a spreadsheet and in a notebook."""

    @property
    def _constructor(self) -> type["GameFrame"]:
        return GameFrame

    @property
    def _constructor_sliced(self) -> type["GameSeries"]:
        return GameSeries

    def _repr_html_(self) -> str | None:
        markup = super()._repr_html_()  # type: ignore[misc]
        return None if markup is None else without_maths(markup)


class GameSeries(_Exports, pd.Series):  # type: ignore[misc]
    """A column of a `GameFrame`."""

    @property
    def _constructor(self) -> type["GameSeries"]:
        return GameSeries

    @property
    def _constructor_expanddim(self) -> type[GameFrame]:
        return GameFrame
