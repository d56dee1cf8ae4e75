"""Finds the header and the rows below it in a CSV file or a workbook, however it was saved."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modernart_widget._causes import because
from modernart_widget._files import decode
from modernart_widget.classroom.results.record import Row
from modernart_widget.classroom.results.workbooks import MOST_ROWS, MOST_UNPACKED, read_workbook

OPTIONAL = tuple(Row._field_defaults)  # columns that came after version 1
COLUMNS = (*(column for column in Row._fields if column not in OPTIONAL), "version")
MOST_BYTES = 20_000_000

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_WORKBOOK_STARTS = (b"PK", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods, and .xls

_WORKBOOK_FAULTS = {
    "damaged": because(
        "workbook", "it is damaged, locked with a password, not a workbook, or has sheets that are too large"
    ),
    "large": because(
        "unpacks", f"it unpacks to more than {MOST_UNPACKED / 1e6:g} MB", megabytes=MOST_UNPACKED / 1e6
    ),
    "long": because("many-rows", f"it has more than {MOST_ROWS:,} rows", most=MOST_ROWS),
}

Grid = Sequence[Sequence[object]]


class Unreadable(ValueError):
    """The message is the cause. Whoever catches it knows the file's name."""


class NotResults(Unreadable):
    """Some other file."""


class Line(NamedTuple):
    number: int
    cells: dict[str, object]  # by column: text, or what a workbook holds; "" if empty


def lines(data: bytes) -> list[Line]:
    """The rows below the header. The content says what kind of file it is, as its ending may lie."""
    if not data.strip():
        raise NotResults(because("empty", "it is empty"))
    sheets = read_workbook(data) if data.startswith(_WORKBOOK_STARTS) else [_split(_text(data))]
    if isinstance(sheets, str):
        fault = _WORKBOOK_FAULTS[sheets]
        message = f"{fault}. Hand in the CSV file that the experiment saved or offered"
        raise Unreadable(because("hand-in", message, fault))
    grids = [grid for sheet in sheets if (grid := _with_header(sheet))]
    if not grids:
        message = "it holds no results of an experiment: no row names the columns (name, round, bid…)"
        raise NotResults(because("not-results", message))
    return [line for grid in grids for line in _below_header(grid)]


def _text(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeError:
        return data.decode("latin-1")  # only names are not ASCII, and those are checked later


def _split(text: str) -> Grid:
    """The delimiter is the one that gives a header. `csv.Sniffer` is misled by titles and decimal commas."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            start = list(itertools.islice(reader, _MOST_TITLE_ROWS))
            if any(map(_is_header, start)):
                return [_unwrapped(row, delimiter) for row in itertools.chain(start, reader)]
            if any('"' in line for line in text.splitlines()[:_MOST_TITLE_ROWS]) and _is_one_column(start):
                return _with_header(start + list(reader))
        except csv.Error:
            continue
    return []


def _unwrapped(row: list[str], delimiter: str) -> list[str]:
    """From column A, Excel saves a line as one quoted cell if it has quotes of its own."""
    if len(row) == 1 and row[0].count(delimiter) >= len(COLUMNS) - 1:
        return next(csv.reader(row, delimiter=delimiter))
    return row


def _with_header(grid: Grid) -> Grid:
    """No rows, if it has none."""
    if any(map(_is_header, grid[:_MOST_TITLE_ROWS])):
        return grid
    if _is_one_column(grid):
        return _split("\n".join(str(row[0] or "") if row else "" for row in grid))
    return []


def _is_one_column(grid: Grid) -> bool:
    """Excel puts each whole line into column A when it expects another delimiter."""
    firsts = (str(row[0]) for row in grid[:_MOST_TITLE_ROWS] if row)
    return any(_is_header(re.split(f"[{_DELIMITERS}]", first)) for first in firsts)


def _column(cell: object) -> str:
    return re.sub(r"[\s_-]+", "_", str(cell).strip().strip('\ufeff"').casefold())


def _is_header(row: Sequence[object]) -> bool:
    return 2 * len({_column(cell) for cell in row} & set(COLUMNS)) > len(COLUMNS)


def _below_header(grid: Grid) -> Iterator[Line]:
    places: dict[str, int] = {}
    for number, row in enumerate(grid, 1):
        if _is_header(row):  # there are several where files were pasted together
            places = _places([_column(cell) for cell in row])
        elif places:
            cells = {column: row[place] if place < len(row) else "" for column, place in places.items()}
            yield Line(
                number,
                dict.fromkeys(OPTIONAL, "") | {column: _stripped(cell) for column, cell in cells.items()},
            )


def _stripped(cell: object) -> object:
    return cell.strip() if isinstance(cell, str) else cell


def _places(header: list[str]) -> dict[str, int]:
    if twice := [column for column in COLUMNS + OPTIONAL if header.count(column) > 1]:
        raise Unreadable(because("column-twice", f"it has two columns named {twice[0]!r}", column=twice[0]))
    if missing := [column for column in COLUMNS if column not in header]:
        names = ", ".join(map(repr, missing))
        message = f"it has no column {names}. Hand in the file that the experiment saved or offered"
        raise Unreadable(because("no-column", message, columns=names))
    return {column: header.index(column) for column in COLUMNS + OPTIONAL if column in header}
