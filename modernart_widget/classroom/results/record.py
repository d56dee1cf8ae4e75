"""The results file: a CSV with a row for each round that a student has played."""

import csv
import hashlib
import io
import re
import secrets
import string
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from modernart_widget._files import as_text_cell

VERSION = 1

_NAME_LETTERS, _RUN_LETTERS = 5, 8
# What a spreadsheet or pandas would turn into a number, a date, a truth value, an error or a gap.
_NOT_LEFT_ALONE = re.compile(r"[\W\d].*|.*\d|true|false|wahr|falsch|n/?a|nan|null|none|inf", re.IGNORECASE)


class Row(NamedTuple):
    """None is an empty cell. The file has one more column, `version`, whose absence shows a cut-off row."""

    name: str
    treatment: int
    round: int
    format: str
    signal: float
    bid: float | None  # 0 is a pass; None if the clock stopped before the student did
    won: bool
    price: float | None  # None if the lot was not sold
    value: float
    profit: float
    best_rival: float | None  # the highest rival bid that the student was shown
    equilibrium_bid: float | None  # these two stay empty until the experiment is over
    equilibrium_profit: float | None
    seat: int
    standing: float | None
    bidders: int
    reserve: float
    posted_price: float | None
    market: str
    robots: str
    experiment: str  # the same for all who play the same treatments with the same seed
    run: str  # one student's one go


_TEXT = ("name", "format", "market", "robots", "experiment", "run")
_WHOLE = ("treatment", "round", "seat", "bidders")
KINDS: dict[str, type] = {
    column: str if column in _TEXT else int if column in _WHOLE else bool if column == "won" else float
    for column in Row._fields
}


def tidy(name: str) -> str:
    """A name without the differences that nobody can see."""
    return " ".join(unicodedata.normalize("NFC", name).split())


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", tidy(name).upper().casefold())


def letters(text: str, length: int) -> str:
    """A digest without digits, so that no spreadsheet takes it for a number."""
    digest = hashlib.sha256(text.encode(errors="replace")).digest()
    return "".join(string.ascii_lowercase[byte % 26] for byte in digest[:length])


def new_run(name: str) -> str:
    """It starts with a digest of the name, by which a reader can tell that the name was changed."""
    return letters(name_key(name), _NAME_LETTERS) + letters(secrets.token_hex(), _RUN_LETTERS)


def is_run_of(name: str, run: str) -> bool:
    return run.startswith(letters(name_key(name), _NAME_LETTERS))


def to_csv(rows: Iterable[Row]) -> str:
    """With a byte order mark, without which Excel garbles every name that is not ASCII."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*Row._fields, "version"])
    for row in rows:
        writer.writerow([_name_cell(row.name), *map(_cell, row[1:]), VERSION])
    return "\ufeff" + text.getvalue()


def to_frame(rows: Iterable[Row]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(Row._fields)).astype(KINDS)


def _name_cell(name: str) -> str:
    return f"'{name}" if _NOT_LEFT_ALONE.fullmatch(name) else name


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return as_text_cell(value)
    assert isinstance(value, int | float)
    text = np.format_float_positional(value + 0.0, trim="-")
    # A German spreadsheet would read 1.234 as a thousand and more.
    return f"{text}0" if len(text.partition(".")[2]) == 3 else text
