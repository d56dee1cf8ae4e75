"""The results file: a CSV with a row for each round that a student has played.

It is written in the lowest version that holds its rows, so that a class on an older release can read it.
"""

import csv
import hashlib
import io
import operator
import re
import secrets
import string
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np
import pandas as pd

from modernart_widget._files import as_text_cell
from modernart_widget.analysis.export import GameFrame
from modernart_widget.lab.formats import FORMATS

VERSIONS = (1, 2)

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
    bid: float | None  # 0 is a pass, and so is an offer of inf; None if the clock stopped first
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
    # From version 2. A file has only those of `LATER` that its rows need.
    prize: float | None = None  # what multiplied the value; 0 for a loser
    payment: float | None = None  # negative if the student was paid
    rule: str = ""  # a digest of what a format of one's own does; empty for the lab's named formats
    approximate: bool = False  # whether the equilibrium was found by `lab.solve`
    # These are filled in by an experiment in a room.
    group: int | None = None  # from 1 in each round
    robot_rivals: int | None = None  # how many rivals were robots, those in absent students' seats included
    absent: bool = False  # then there is no bid, prize or profit, and a robot has bid in this seat
    units: int = 1  # on sale
    unit: int = 1  # a round has a row for each unit that the student wants, or each sale that they were in
    revenue: float | None = None  # of the group's whole auction; in procurement, what the buyer paid
    efficient: bool | None = None  # whether those who value them most got the units; None for a common value
    set_aside: bool = False  # by the instructor
    market_data: str = ""  # the tables of the distributions that `market` gives only a digest of


KINDS: dict[str, type] = {column: (*get_args(kind), kind)[0] for column, kind in get_type_hints(Row).items()}
FIRST = tuple(column for column in Row._fields if column not in Row._field_defaults)
OF_A_RULE = ("prize", "payment", "rule", "approximate")
OF_A_ROOM = ("group", "robot_rivals", "absent", "units", "unit", "revenue", "efficient")
LATER = (OF_A_RULE, OF_A_ROOM, ("set_aside",), ("market_data",))
_DTYPES: dict[str, Any] = KINDS | {"group": "Int64", "efficient": "boolean"}


def is_live(row: Row) -> bool:
    """Whether it was played in a room, against classmates."""
    return row.group is not None


def is_procurement(market: str) -> bool:
    return market.lower().startswith("privatecosts")


def prize_and_payment(row: Row) -> tuple[float | None, float | None]:
    """Against robots in a named format, they follow from the other columns."""
    if row.rule or is_live(row):
        return row.prize, row.payment
    format = FORMATS[row.format]
    pays_bid = format.losers_pay or (row.won and not format.pays_second_bid)
    return float(row.won), row.bid if pays_bid else row.price if row.won else 0.0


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


def new_run(name: str, seed: str | None = None) -> str:
    """It starts with a digest of the name, by which a reader can tell that the name was changed."""
    return letters(name_key(name), _NAME_LETTERS) + letters(seed or secrets.token_hex(), _RUN_LETTERS)


def is_run_of(name: str, run: str) -> bool:
    return run.startswith(letters(name_key(name), _NAME_LETTERS))


def student_of(run: str) -> str:
    """The part of a run that stays when a student in a room gets another name."""
    return run[-_RUN_LETTERS:]


def decimals_of(amount: float) -> int:
    return len(np.format_float_positional(amount, trim="-").partition(".")[2])


def to_csv(rows: Iterable[Row], *, live: bool = False) -> str:
    """With a byte order mark, without which Excel garbles every name that is not ASCII."""
    text = io.StringIO()
    writer = csv.writer(text)
    columns, table = _table(_data_once(rows), live)
    version = 1 if len(columns) == len(FIRST) else 2
    writer.writerow([*columns, "version"])
    writers = [_name_cell if column in ("name", "format") else _cell for column in columns]
    for row in table:
        writer.writerow([*(write(value) for write, value in zip(writers, row, strict=True)), version])
    return "\ufeff" + text.getvalue()


def to_frame(rows: Iterable[Row], *, live: bool = False) -> pd.DataFrame:
    """With `live` it has the columns of an experiment in a room, even before the first round."""
    columns, table = _table(list(rows), live)
    frame = GameFrame(table, columns=columns).astype({column: _DTYPES[column] for column in columns})
    return frame.drop(columns="market_data", errors="ignore")


def _data_once(rows: Iterable[Row]) -> list[Row]:
    """A market's tables are longer than many rows, so only its first row holds them."""
    rows = list(rows)
    first = {row.market: at for at, row in reversed(list(enumerate(rows))) if row.market_data}
    return [
        row._replace(market_data="") if row.market_data and first[row.market] != at else row
        for at, row in enumerate(rows)
    ]


def _table(rows: list[Row], live: bool) -> tuple[list[str], list[tuple[object, ...]]]:
    """The columns that these rows need, and their cells."""
    live = live or any(map(is_live, rows))
    columns = [*FIRST]
    if live or any(row.rule for row in rows):
        columns += OF_A_RULE + OF_A_ROOM * live
        rows = [row if is_live(row) else _filled(row) for row in rows]
    columns += ["set_aside"] * (live or any(row.set_aside for row in rows))
    columns += ["market_data"] * any(row.market_data for row in rows)
    return columns, list(map(operator.attrgetter(*columns), rows))


def _filled(solo: Row) -> Row:
    prize, payment = prize_and_payment(solo)
    return solo._replace(prize=prize, payment=payment, robot_rivals=solo.bidders - 1)


def _name_cell(name: object) -> str:
    return f"'{name}" if _NOT_LEFT_ALONE.fullmatch(str(name)) else str(name)


def _cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return as_text_cell(value)
    assert isinstance(value, int | float)
    text = np.format_float_positional(value + 0.0, trim="-")
    # A German spreadsheet would read 1.234 as a thousand and more.
    return f"{text}0" if decimals_of(value + 0.0) == 3 else text
