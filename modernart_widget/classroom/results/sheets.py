"""Finds the header and the rows below it in a CSV file or a workbook, however it was saved."""

import csv
import io
import itertools
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from modernart_widget._causes import because, cause_of
from modernart_widget._files import decode
from modernart_widget._spelling import brief
from modernart_widget.classroom.results.record import FIRST, LATER
from modernart_widget.classroom.results.workbooks import MOST_ROWS, MOST_UNPACKED, read_workbook

OPTIONAL = tuple(itertools.chain(*LATER))
COLUMNS = (*FIRST, "version")
MOST_BYTES = 20_000_000

_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
_LONGEST_HEADER = 100_000
_MOST_LISTED = 40
_BINARY = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_OUTSIDE = "For a table from elsewhere, give lab.pool its format= and market="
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
IsHeader = Callable[[Sequence[object]], bool]


class Unreadable(ValueError):
    """The message is the cause. Whoever catches it knows the file's name."""


class NotResults(Unreadable):
    """Some other file."""


class Line(NamedTuple):
    number: int
    cells: dict[str, object]  # by column: text, or what a workbook holds; "" if empty


def lines(data: bytes) -> list[Line]:
    """The rows below the header of a results file."""
    if not data.strip():
        raise NotResults(because("empty", "it is empty"))
    try:
        found = grids(data, _is_header)
    except Unreadable as fault:
        message = f"{fault}. Hand in the CSV file that the experiment saved or offered"
        raise Unreadable(because("hand-in", message, cause_of(fault))) from None
    if found:
        return [line for grid in found for line in _below_header(grid)]
    header = titles(data)
    if len(set(map(_column, header)) & set(COLUMNS)) > 1:
        raise _missing(header, _OUTSIDE)
    has = (
        f"Its columns are {listed(header)}. {_OUTSIDE}"
        if header
        else "No row names the columns (name, round, bid…)"
    )
    raise NotResults(because("not-results", f"it holds no results of an experiment. {has}"))


def is_workbook(data: bytes) -> bool:
    """The content says what kind of file it is, as its ending may lie."""
    return data.startswith(_WORKBOOK_STARTS)


def grids(data: bytes, is_header: IsHeader) -> list[Grid]:
    """The sheets that have a header among their first rows."""
    sheets = _workbook(data) if is_workbook(data) else [_split(_text(data), is_header)]
    return [grid for sheet in sheets if (grid := _with_header(sheet, is_header))]


def titles(data: bytes) -> Sequence[object]:
    """What looks most like a header, in a file that lacks the one that we look for."""
    if is_workbook(data):
        rows = [row for sheet in _workbook(data) for row in sheet[:_MOST_TITLE_ROWS]]
    else:
        start = [
            line[:_LONGEST_HEADER]
            for line in _text(data).splitlines()[:_MOST_TITLE_ROWS]
            if not _BINARY.search(line) or "\t" in line
        ]
        # A title may run over several lines, but a stray quote above the header must not hide it.
        texts = ["\n".join(start)[:_LONGEST_HEADER], *start]
        readers = (csv.reader(io.StringIO(text), delimiter=mark) for text in texts for mark in _DELIMITERS)
        rows = list(itertools.chain.from_iterable(readers))
    words = ([cell for cell in row if isinstance(cell, str) and re.search(r"[^\W\d]", cell)] for row in rows)
    return max(words, key=len, default=[])


def listed(titles: Sequence[object]) -> str:
    """For a message."""
    shown = [brief(title) for title in titles if str(title).strip()]
    more = f" and {len(shown) - _MOST_LISTED:,} more" if len(shown) > _MOST_LISTED else ""
    return ", ".join(shown[:_MOST_LISTED]) + more


def _workbook(data: bytes) -> Sequence[Grid]:
    if isinstance(sheets := read_workbook(data), str):
        raise Unreadable(_WORKBOOK_FAULTS[sheets])
    return sheets


def _text(data: bytes) -> str:
    try:
        return decode(data)
    except UnicodeError:
        return data.decode("latin-1")  # only names are not ASCII, and those are checked later


def _split(text: str, is_header: IsHeader) -> Grid:
    """The delimiter is the one that gives a header. `csv.Sniffer` is misled by titles and decimal commas."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            start = list(itertools.islice(reader, _MOST_TITLE_ROWS))
            if header := next(filter(is_header, start), None):
                width = min(len(header), len(COLUMNS))
                return [_unwrapped(row, delimiter, width) for row in itertools.chain(start, reader)]
            if any('"' in line for line in text.splitlines()[:_MOST_TITLE_ROWS]) and _is_one_column(
                start, is_header
            ):
                return _with_header(start + list(reader), is_header)
        except csv.Error:
            continue
    return []


def _unwrapped(row: list[str], delimiter: str, width: int) -> list[str]:
    """From column A, Excel saves a line as one quoted cell if it has quotes of its own."""
    if len(row) == 1 and row[0].count(delimiter) >= width - 1 and not row[0].endswith("\n"):
        return next(csv.reader(row, delimiter=delimiter))
    return row


def _with_header(grid: Grid, is_header: IsHeader) -> Grid:
    """No rows, if it has none."""
    if any(map(is_header, grid[:_MOST_TITLE_ROWS])):
        return grid
    if _is_one_column(grid, is_header):
        return _split("\n".join(str(row[0] or "") if row else "" for row in grid), is_header)
    return []


def _is_one_column(grid: Grid, is_header: IsHeader) -> bool:
    """Excel puts each whole line into column A when it expects another delimiter."""
    firsts = (str(row[0]) for row in grid[:_MOST_TITLE_ROWS] if row)
    return any(is_header(re.split(f"[{_DELIMITERS}]", first)) for first in firsts)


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


def _missing(header: Sequence[object], advice: str, needed: Sequence[str] = COLUMNS) -> Unreadable:
    names = listed([column for column in needed if column not in map(_column, header)])
    message = f"it has no column {names}. {advice}. Its columns are {listed(header)}"
    return Unreadable(because("no-column", message, columns=names))


def _places(header: list[str]) -> dict[str, int]:
    """Later columns come in sets. One or two of a set are somebody's own, such as a tutor's `group`."""
    needed = [*COLUMNS]
    for columns in LATER:
        needed += columns * (2 * len(set(columns) & set(header)) > len(columns))
    if twice := [column for column in needed if header.count(column) > 1]:
        raise Unreadable(because("column-twice", f"it has two columns named {twice[0]!r}", column=twice[0]))
    if set(needed) - set(header):
        raise _missing(header, "Hand in the file that the experiment saved or offered", needed)
    return {column: header.index(column) for column in needed}
