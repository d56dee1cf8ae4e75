"""Finds the table of results in a CSV, Excel or LibreOffice file, whatever has been done to it on the way."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from modernart_widget._files import decode
from modernart_widget.classroom.results import opendocument
from modernart_widget.classroom.results.record import Row

COLUMNS = (*Row._fields, "version")
MOST_BYTES = 20_000_000

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_MOST_ROWS, _MOST_COLUMNS = 100_000, 100
_MOST_UNPACKED = 200_000_000
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it as CSV or .xlsx"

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
        raise NotResults("it is empty")
    if data.startswith(_OLD_EXCEL):
        raise Unreadable(f"it is an old Excel file, or locked with a password. {_SAVE_AGAIN}")
    if data.startswith(b"PK"):
        tables = [table for sheet in _sheets(data) if (table := _table(sheet))]
    else:
        table = _split(_text(data))
        tables = [table] if table else []
    if not tables:
        raise NotResults("it holds no results of an experiment: no row names the columns (name, round, bid…)")
    return [line for table in tables for line in _below_header(table)]


def _text(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeDecodeError:
        return data.decode("latin-1")  # only names are not ASCII, and those are checked later


def _split(text: str) -> Grid | None:
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            start = list(itertools.islice(reader, _MOST_TITLE_ROWS))
            if any(map(_is_header, start)):
                return [_unwrapped(row, delimiter) for row in itertools.chain(start, reader)]
            if any('"' in line for line in text.splitlines()[:_MOST_TITLE_ROWS]) and _is_one_column(start):
                return _table(start + list(reader))
        except csv.Error:
            continue
    return None


def _unwrapped(row: list[str], delimiter: str) -> list[str]:
    """From column A, Excel saves a line as one quoted cell if it has quotes of its own."""
    if len(row) == 1 and row[0].count(delimiter) >= len(COLUMNS) - 1:
        return next(csv.reader(row, delimiter=delimiter))
    return row


def _table(grid: Grid) -> Grid | None:
    if any(map(_is_header, grid[:_MOST_TITLE_ROWS])):
        return grid
    if _is_one_column(grid):
        return _split("\n".join(str(row[0] or "") if row else "" for row in grid))
    return None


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
            cells = {column: row[place] if place < len(row) else None for column, place in places.items()}
            yield Line(number, {column: _stripped(cell) for column, cell in cells.items()})


def _stripped(cell: object) -> object:
    return "" if cell is None else cell.strip() if isinstance(cell, str) else cell


def _places(header: list[str]) -> dict[str, int]:
    if twice := [column for column in COLUMNS if header.count(column) > 1]:
        raise Unreadable(f"it has two columns named {twice[0]!r}")
    if missing := [column for column in COLUMNS if column not in header]:
        names = ", ".join(map(repr, missing))
        raise Unreadable(f"it has no column {names}. Hand in the file that the experiment saved or offered")
    return {column: header.index(column) for column in COLUMNS}


def _sheets(data: bytes) -> list[Grid]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(member.file_size for member in archive.infolist()) > _MOST_UNPACKED:
            raise Unreadable(f"it unpacks to more than {_MOST_UNPACKED / 1e6:g} MB")
        if opendocument.CONTENT in archive.namelist():
            return list(map(_limited, opendocument.sheets(archive, _MOST_ROWS, _MOST_COLUMNS)))
        values, formulas = _cells(data, computed=True), _cells(data, computed=False)
    except Unreadable:
        raise
    except Exception:  # openpyxl lets through whatever its XML and zip readers raise
        raise Unreadable(f"it is damaged, or not an Excel workbook. {_SAVE_AGAIN}") from None
    # A formula that was never computed has no value. It may well be a name, such as =1+1.
    return [
        [
            [typed if value is None else value for value, typed in zip(*rows, strict=True)]
            for rows in zip(*sheets, strict=True)
        ]
        for sheets in zip(values, formulas, strict=True)
    ]


def _cells(data: bytes, *, computed: bool) -> list[Grid]:
    import openpyxl  # late: it takes a while to load, and most files are CSV

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of styles and extensions that it does not know
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed)
        grids: list[Grid] = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = list(
                itertools.islice(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), _MOST_ROWS + 1)
            )
            grids.append(_limited(rows))
        return grids


def _limited(rows: Grid) -> Grid:
    if len(rows) > _MOST_ROWS:
        raise Unreadable(f"it has more than {_MOST_ROWS:,} rows")
    return rows
