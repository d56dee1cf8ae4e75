"""Turns a results file back into rows, or says why it cannot."""

import math
import re
import unicodedata
from typing import get_args, get_type_hints

from modernart_widget._causes import because, cause_of
from modernart_widget._files import from_text_cell
from modernart_widget._spelling import brief
from modernart_widget.classroom.results import cells
from modernart_widget.classroom.results.dates import without_dates
from modernart_widget.classroom.results.record import (
    FIRST,
    KINDS,
    OF_A_ROOM,
    OF_A_RULE,
    VERSIONS,
    Row,
    decimals_of,
    is_live,
    is_procurement,
    is_run_of,
    prize_and_payment,
    tidy,
)
from modernart_widget.classroom.results.sheets import Line, Unreadable, lines
from modernart_widget.lab.formats import FORMATS, NAMED
from modernart_widget.lab.markets import MOST_BIDDERS

_MAY_BE_EMPTY = [column for column, kind in get_type_hints(Row).items() if type(None) in get_args(kind)]
_MAY_BE_NEGATIVE = ("signal", "value", "profit", "equilibrium_profit", "price", "payment", "revenue")
_OFFERS = ("bid", "best_rival", "equilibrium_bid", "standing")
_LARGEST_WHOLE = 10**6
_MOST_ZEROS = 10
_ROUNDING = 1e-9


def read(data: bytes) -> list[Row]:
    """Raises `Unreadable`."""
    found = without_dates(_without_notes(lines(data)))
    if not found:
        raise Unreadable(because("no-rounds", "it has a header, but no rounds"))
    marks = cells.decimal_marks(
        {line.cells[column] for line in found for column, kind in KINDS.items() if kind is float}
    )
    rows = [_row(line, marks) for line in found]
    tables = {row.market: row.market_data for row in rows if row.market_data}
    return [row._replace(market_data=tables.get(row.market, "")) for row in rows] if tables else rows


def _without_notes(found: list[Line]) -> list[Line]:
    """Blank rows go, and so do the totals and remarks that people add."""
    labels = ("format", "market", "experiment", "run")
    names = {str(line.cells["name"]) for line in found if line.cells["run"] != ""}

    def is_round(row: dict[str, object]) -> bool:
        if any(row[label] != "" for label in labels):
            return True
        start = str(row["name"])  # all that is left of a row that was cut off early
        return start != "" and any(name.startswith(start) for name in names)

    return [line for line in found if is_round(line.cells)]


def _row(line: Line, marks: list[str]) -> Row:
    try:
        columns = FIRST + (_later_columns(line) if _version(line.cells["version"]) > 1 else ())
        row = Row(**{column: _field(column, line.cells[column], marks) for column in columns})  # type: ignore[arg-type]
        if "group" in columns and row.group is None:
            raise Unreadable(because("cell-empty", "group is empty", column="group"))
        row = row if row.rule else _in_named_format(row)
        _check(row)
    except Unreadable as cause:
        raise Unreadable(
            because("in-row", f"in row {line.number}, {cause}", cause_of(cause), row=line.number)
        ) from None
    return row._replace(name=_mended(row.name, row.run))


def _later_columns(line: Line) -> tuple[str, ...]:
    """Those that this row must have filled in."""

    def filled(*columns: str) -> tuple[str, ...]:
        return tuple(column for column in columns if str(line.cells[column]).lower() not in cells.GAPS)

    columns: tuple[str, ...] = OF_A_RULE if filled("rule") else ()
    # Beside a room's rounds, one against robots has no group and no revenue.
    if filled("group", "revenue"):
        columns += ("prize", "payment", "approximate", *OF_A_ROOM)
    return columns + filled("set_aside", "market_data")


def _version(cell: object) -> float:
    if cell == "":
        raise Unreadable(because("no-version", "the version is missing: the file may have been cut off"))
    if (version := cells.number("version", cell, cells.MARKS)) not in VERSIONS:
        message = f"the version is {version:g}, and this modernart-widget reads up to {VERSIONS[-1]}"
        raise Unreadable(because("newer", f"{message}. Update it"))
    return version


def _field(column: str, cell: object, marks: list[str]) -> object:
    kind = KINDS[column]
    if column in _MAY_BE_EMPTY and str(cell).lower() in cells.GAPS:
        return None
    if cell == "":
        raise Unreadable(because("cell-empty", f"{column} is empty", column=column))
    if kind is str:
        return _text(column, tidy(str(cell)))
    if kind is bool:
        return cells.truth(column, cell)
    if column in _OFFERS and str(cell).lower() == "inf":
        return math.inf
    number = cells.number(column, cell, marks if kind is float else cells.MARKS)
    if number < 0 and column not in _MAY_BE_NEGATIVE:
        raise _negative(column, number)
    if kind is int and not (number.is_integer() and number < _LARGEST_WHOLE):
        raise Unreadable(
            because(
                "cell-whole", f"{column} is {number:g}, not a small whole number", column=column, value=number
            )
        )
    return kind(number)


def _negative(column: str, number: float) -> Unreadable:
    message = f"{column} is {number:g}, which is below 0"
    return Unreadable(because("cell-negative", message, column=column, value=number))


def _text(column: str, text: str) -> str:
    if column in ("name", "format"):
        return text.removeprefix("'") or text
    if column in ("market", "market_data"):
        return from_text_cell(text)
    label = _label(from_text_cell(text))
    if column in ("experiment", "run", "rule") and not re.fullmatch("[a-z]+", label):
        raise Unreadable(
            because(
                "cell-letters",
                f"{column} is {brief(text)}, but was saved as a string of letters",
                column=column,
                value=brief(text),
            )
        )
    return label


def _label(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _in_named_format(row: Row) -> Row:
    if (format := re.sub(r"[\s_–]", "-", _label(row.format))) not in (NAMED if is_live(row) else FORMATS):
        message = f"the format is {brief(format)}, which the lab does not know"
        raise Unreadable(because("unknown-format", message, value=brief(format)))
    if row.price is not None and row.price < 0:
        raise _negative("price", row.price)
    return row._replace(format=format)


def _needed(row: Row) -> tuple[str, ...]:
    """The columns that may be empty in other rows, but not in this one."""
    if is_live(row):
        unseen = row.absent or (not row.rule and NAMED[row.format].clock)
        return ("prize", "payment", "robot_rivals") + ("bid",) * (not unseen)
    if row.rule:
        return "bid", "prize", "payment"
    return ("bid", "price") if prize_and_payment(row)[1] is None else ()


def _check(row: Row) -> None:
    """The sums must still work out, which catches most numbers that were misread or changed."""
    if row.seat >= row.bidders or not 2 <= row.bidders <= MOST_BIDDERS:
        raise Unreadable(
            because(
                "no-seat",
                f"the seat is {row.seat}, but there are {row.bidders} bidders",
                seat=row.seat,
                bidders=row.bidders,
            )
        )
    if empty := [column for column in _needed(row) if getattr(row, column) is None]:
        raise Unreadable(because("cell-empty", f"{empty[0]} is empty", column=empty[0]))
    sign = -1 if is_procurement(row.market) else 1
    if sign > 0 and (endless := [column for column in _OFFERS if getattr(row, column) == math.inf]):
        message = f"{endless[0]} is 'inf', not a number"
        raise Unreadable(because("cell-number", message, column=endless[0], value="'inf'"))
    prize, paid = prize_and_payment(row)
    assert prize is not None and paid is not None
    profit = sign * (row.value * prize - paid)
    slack = _ROUNDING * max(abs(row.value * prize), abs(row.value), abs(paid))
    if not prize.is_integer():  # then the profit was rounded
        slack += 0.5 * 10.0 ** -max(map(decimals_of, (row.value, paid, row.profit)))
    if not math.isclose(profit, row.profit, abs_tol=slack):
        raise Unreadable(
            because(
                "profit",
                f"the profit is {row.profit:g}, but the other columns make it {profit:g}",
                given=row.profit,
                profit=profit,
            )
        )


def _mended(name: str, run: str) -> str:
    """The name as it was typed, if a spreadsheet has dropped an apostrophe or zeros from its start."""
    guesses = [name, f"'{name}", *("0" * zeros + name for zeros in range(1, _MOST_ZEROS) if name.isdecimal())]
    return next((guess for guess in guesses if is_run_of(guess, run)), name)
