"""Turns one row of an outside table into a bid, or says why it cannot."""

import re

from modernart_widget._causes import because
from modernart_widget._spelling import brief
from modernart_widget.classroom.pool.tables.columns import Part
from modernart_widget.classroom.pool.tables.terms import Entry, Terms
from modernart_widget.classroom.results import cells
from modernart_widget.classroom.results.record import tidy
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.lab.formats import NAMED

AMOUNTS = ("signal", "bid", "price", "value", "profit")
NO_NAMES = ("", "anonymous", "anonym", "n/a", "-")  # Microsoft Forms writes the second in every row

_PASSES = ("pass", "i pass", "no bid", "passe", "ich passe", "kein gebot")
_UNIT = r"(?:us\$|usd|eur|gbp|chf|dollars?|euros?|pounds?|points?|punkte|tokens?|ecu)"
_DECORATION = re.compile(rf"^{_UNIT}|(?:[.,][-–]+)?\s*{_UNIT}?\s*[$€£]?$", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(grand )?(totals?|sum|mean|average|median|summe|gesamt|mittelwert|durchschnitt):?", re.IGNORECASE
)
_LARGEST_ROUND = 10**6


def bare(cell: object) -> object:
    """An amount without the words that people put around it."""
    return _DECORATION.sub("", cell) or cell if isinstance(cell, str) else cell


def is_summary(first: object) -> bool:
    """Whether a row that starts so is one of totals."""
    return bool(_SUMMARY.fullmatch(str(first)))


def entry(row: dict[str, object], part: Part, terms: Terms, marks: list[str]) -> Entry:
    """`row` has the cells by role. The name is empty and the round 0 if it has none. Raises `Unreadable`."""
    auction, private = terms.auction, terms.auction.market._private
    own = auction.market._signal_name

    def amount(role: str) -> float | None:
        cell = row.get(role, "")
        return (
            None
            if str(cell).lower() in cells.GAPS
            else cells.number(own if role == "signal" else role, cell, marks)
        )

    if (format := str(row.get("format")).lower()) in NAMED and format != auction.name.lower():
        raise Unreadable(because("other-format", f"its format is {format}", value=format))
    if "visited" in row and not cells.truth("visited", row["visited"] or 0):
        raise Unreadable(because("never-played", "the participant never played"))
    seat = (
        _whole("seat", row["seat"], part.first_seat, auction.buyers - 1 + part.first_seat) - part.first_seat
        if any(terms.kinds)
        else 0
    )
    round = _whole("round", row["round"], 0, _LARGEST_ROUND) if row.get("round", "") != "" else part.round
    won = None if str(row.get("won", "")).lower() in cells.GAPS else cells.truth("won", row["won"])
    price = amount("price")
    bid = (
        auction.no_bid
        if str(row.get("bid")).lower().rstrip(".!") in (*_PASSES, f"{auction.no_bid:g}")
        else amount("bid")
    )
    if auction.clock == "falling" and price is not None and not bid and auction.market._sign > 0:
        bid = price if won else None  # only the winner's bid is ever seen
    elif bid is None and not (auction.clock and price is not None and won is (auction.clock == "rising")):
        raise _empty("bid")
    if bid is not None and bid != auction.no_bid:
        _check("bid", bid, 0, terms.highest_bid)
    if (signal := amount("signal")) is None:
        raise _empty(own)
    _check(own, signal, *terms.signal_range(seat))
    name = tidy(str(row.get("name", "")))
    name = "" if name.lower() in NO_NAMES else name
    value = signal if private else amount("value")
    aside = cells.truth("set_aside", row.get("set aside") or 0)
    outcome = won, price, value, amount("profit")
    return Entry(name.removeprefix("'") or name, round, seat, signal, bid, *outcome, terms, aside)


def _empty(column: str) -> Unreadable:
    return Unreadable(because("cell-empty", f"{column} is empty", column=column))


def _check(column: str, number: float, low: float, high: float) -> None:
    if not low - 1e-9 * abs(low) <= number <= high + 1e-9 * abs(high):
        message = f"{column} is {number:g}, which is not from {low:g} to {high:g}"
        raise Unreadable(
            because("cell-range", message, column=column, value=number, low=f"{low:g}", high=f"{high:g}")
        )


def _whole(column: str, cell: object, low: int, high: int) -> int:
    if cell == "":
        raise _empty(column)
    number = cells.number(
        column, re.sub(r"(?i)^(round|period|runde|seat)\b", "", str(cell)) or cell, cells.MARKS
    )
    if not number.is_integer():
        message = f"{column} is {brief(cell)}, not a small whole number"
        raise Unreadable(because("cell-whole", message, column=column, value=number))
    _check(column, number, low, high)
    return int(number)
