"""Undoes what a German Excel does to a file with decimal points: it takes 24.2 for 24 February."""

import datetime
import re
from collections import defaultdict

from modernart_widget.classroom.results.record import KINDS
from modernart_widget.classroom.results.sheets import Line

_AMOUNTS = [column for column, kind in KINDS.items() if kind is float]
# One decimal reaches no further than September.
_MONTHS = {"jan": 1, "feb": 2, "mrz": 3, "mär": 3, "apr": 4, "mai": 5, "jun": 6, "jul": 7, "aug": 8, "sep": 9}


def without_dates(lines: list[Line]) -> list[Line]:
    markets: dict[object, set[object]] = defaultdict(set)
    for line in lines:
        markets[line.cells["market"]].update(line.cells[column] for column in _AMOUNTS)
    mended = {market: numbers(cells) for market, cells in markets.items()}

    def mend(line: Line) -> Line:
        undated = mended[line.cells["market"]]
        amounts = {column: undated.get(line.cells[column], line.cells[column]) for column in _AMOUNTS}
        return line._replace(cells=line.cells | amounts)

    return list(map(mend, lines))


def numbers(amounts: set[object]) -> dict[object, float]:
    """The number behind each date. 24.02 would be the same day, so the amounts must have one decimal."""
    return _numbers(amounts) if _decimals(amounts) == {1} else {}


def _decimals(cells: set[object]) -> set[int]:
    return {len(match[1]) for cell in cells if (match := re.fullmatch(r"-?\d+[.,](\d+)", str(cell)))}


def _numbers(cells: set[object]) -> dict[object, float]:
    dates = [cell for cell in cells if isinstance(cell, datetime.date)]
    # A day gets the current year. The first of a month in another year was read as a month and a year.
    years = {date.year for date in dates if date.day > 1}
    days: dict[object, tuple[int, int]] = {
        date: (date.day, date.month)
        for date in dates
        if {date.year} == years and date.month in _MONTHS.values()
    }
    for cell in cells:
        if (match := re.fullmatch(r"(\d\d?)\. ?(\D+)", str(cell).lower())) and match[2] in _MONTHS:
            days[cell] = int(match[1]), _MONTHS[match[2]]
    return {cell: float(f"{day}.{month}") for cell, (day, month) in days.items()}
