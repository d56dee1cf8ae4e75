"""Reads a cell as a number or as yes or no, however a person or a spreadsheet has written it."""

import contextlib
import re
import unicodedata
from collections.abc import Iterator

from modernart_widget._causes import because
from modernart_widget._spelling import brief
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.lab._numbers import MOST_MONEY

GAPS = ("", "na", "n/a", "#n/a", "#nv", "nan", "null", "none", "-")
_YES = ("1", "true", "wahr", "yes", "y", "ja", "vrai", "won")
_NO = ("0", "false", "falsch", "no", "n", "nein", "faux", "lost")


def _spelling(decimal: str, group: str) -> re.Pattern[str]:
    return re.compile(rf"[+-]?(\d*|[1-9]\d{{0,2}}([{group}]\d{{3}})+)([{decimal}]\d*)?(e[+-]?\d+)?", re.ASCII)


# By decimal mark.
_SPELLINGS = {".": _spelling(".", ","), ",": _spelling(",", ".")}
MARKS = list(_SPELLINGS)
_TWO_NUMBERS = re.compile(r"\d[\s'’$€£]+(?!\d{3}(?!\d))\d")  # such as 45 50 or 4€50, but not 4 500


def _digits(cell: str) -> str:
    """Without what a spreadsheet's currency and accounting formats add."""
    text = unicodedata.normalize("NFKC", cell)
    if _TWO_NUMBERS.search(text):
        return text
    text = re.sub(r"[\s'’$€£]", "", text).replace("−", "-").lower()
    return re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", text)


def decimal_marks(cells: set[object]) -> list[str]:
    """The marks that the file may be using. One number such as 12,5 settles it for 1,234 too."""
    texts = [_digits(cell) for cell in cells if isinstance(cell, str)]
    fits = {mark: {text for text in texts if form.fullmatch(text)} for mark, form in _SPELLINGS.items()}
    return [mark for mark in fits if fits[mark] == fits["."] | fits[","]] or list(fits)


def truth(column: str, cell: object) -> bool:
    word = re.sub(r"[.,]0+$", "", str(cell).lower())
    if word not in _YES + _NO:
        message = f"{column} is {brief(cell)}, not 1 or 0"
        raise Unreadable(because("cell-yes-no", message, column=column, value=brief(cell)))
    return word in _YES


def number(column: str, cell: object, marks: list[str]) -> float:
    if isinstance(cell, str):
        readings = set(_readings(_digits(cell), marks))
    elif isinstance(cell, int | float):
        readings = {float(cell)}
    else:
        raise Unreadable(
            because(
                "cell-date",
                f"a spreadsheet has made a date of {column}: {cell}. Hand in the original file",
                column=column,
                value=str(cell),
            )
        )
    if len(readings) > 1:
        either = " or ".join(f"{reading:g}" for reading in sorted(readings))
        raise Unreadable(
            because(
                "cell-ambiguous",
                f"{column} is {cell!r}, which may be {either}. Save it without thousands separators",
                column=column,
                value=brief(cell),
            )
        )
    if not readings or not abs(number := readings.pop()) <= MOST_MONEY:
        raise Unreadable(
            because(
                "cell-number", f"{column} is {brief(cell)}, not a number", column=column, value=brief(cell)
            )
        )
    return float(f"{number:.15g}")  # a spreadsheet keeps no more digits than these


def _readings(text: str, marks: list[str]) -> Iterator[float]:
    for mark in marks:
        if _SPELLINGS[mark].fullmatch(text):
            with contextlib.suppress(ValueError):
                yield float(text.replace("," if mark == "." else ".", "").replace(mark, "."))
