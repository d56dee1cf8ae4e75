"""Reads the bids in an outside table: a DataFrame, a form's responses, or an oTree export."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from modernart_widget._causes import Cause, because, cause_of
from modernart_widget.classroom.pool.merging import Merged
from modernart_widget.classroom.pool.tables import entries
from modernart_widget.classroom.pool.tables.columns import Columns, Part
from modernart_widget.classroom.pool.tables.terms import Entry, Terms
from modernart_widget.classroom.results import cells, dates, sheets
from modernart_widget.classroom.results.record import name_key
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.classroom.results.workbooks import MOST_ROWS

FRAME = "DataFrame"

Numbered = Iterable[tuple[str, Sequence[object]]]  # each row, with what a message calls it
Answers = list[tuple[str, Entry | Cause]]  # likewise: each bid, or the cause of there being none


class _Line(NamedTuple):
    place: str
    part: Part
    cells: dict[str, object]


class Table:
    """Reads tables that have these columns, and whose bids were made on these terms."""

    def __init__(self, terms: Terms, columns: object) -> None:
        self._terms = terms
        needed = ["bid", "seat"] if any(terms.kinds) else ["bid"]
        self._columns = Columns(columns, private=terms.auction.market._private, needed=needed)

    def from_file(self, data: bytes) -> Answers:
        """Raises `Unreadable`."""
        if not data.strip():
            raise Unreadable(because("empty", "it is empty"))
        if not sheets.is_workbook(data):
            _check_size(data.count(b"\n") - 1)
        grids = sheets.grids(data, self._columns.is_header)
        if not grids:
            raise self._columns.missing(sheets.titles(data))
        answers: Answers = []
        for sheet, grid in enumerate(grids, 1):
            top = next((at for at, row in enumerate(grid) if self._columns.is_header(row)), 0)
            label = f" (table {sheet})" * (len(grids) > 1)
            rows = ((f"{number}{label}", row) for number, row in enumerate(grid[top + 1 :], top + 2))
            answers += self._answers(grid[top], rows, ragged=not sheets.is_workbook(data))
        return answers

    def from_frame(self, frame: pd.DataFrame) -> Answers:
        """Raises `Unreadable`."""
        _check_size(len(frame))
        labels = map(str, frame.index)
        if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
            frame = frame.reset_index(named)
        rows = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
        return self._answers(list(frame.columns), zip(labels, rows, strict=True), ragged=False)

    def _answers(self, header: Sequence[object], rows: Numbered, *, ragged: bool) -> Answers:
        found = list(self._lines(header, rows, ragged))
        lines = [line for line in found if isinstance(line, _Line)]
        _tell_sessions_apart(lines)
        amounts = {line.cells[role] for line in lines for role in entries.AMOUNTS if role in line.cells}
        marks, undated = cells.decimal_marks(amounts), dates.numbers(amounts)

        def answer(line: _Line) -> tuple[str, Entry | Cause]:
            mended = {
                role: undated.get(cell, cell) for role, cell in line.cells.items() if role in entries.AMOUNTS
            }
            try:
                return line.place, entries.entry(line.cells | mended, line.part, self._terms, marks)
            except Unreadable as cause:
                return line.place, cause_of(cause)

        return [answer(line) if isinstance(line, _Line) else line for line in found]

    def _lines(
        self, header: Sequence[object], rows: Numbered, ragged: bool
    ) -> Iterator[_Line | tuple[str, Cause]]:
        parts, titles = self._columns.parts(header), list(map(_cell, header))
        for place, given in rows:
            row = [*map(_cell, given), *[""] * (len(titles) - len(given))]
            filled = [cell for cell in row if cell != ""]
            if not filled or row == titles:  # the header comes again where tables were pasted together
                continue
            if ragged and len(given) < len(titles) and "\n" in str(given[-1]):
                yield (
                    place,
                    because("open-quote", "a quote in it is never closed, which hides the rows below"),
                )
            elif entries.is_summary(filled[0]):
                yield place, because("summary", "it sums up other rows")
            elif ragged and any(cell != "" for cell in row[len(titles) :]):
                yield place, because("ragged", "it has more cells than the header")
            else:
                for part in parts:
                    own = {role: row[at] for role, at in part.places.items()}
                    own |= {role: entries.bare(own[role]) for role in entries.AMOUNTS if role in own}
                    # A wide export leaves the rounds empty that a session did not have.
                    if not part.app or any(own.get(role, "") != "" for role in ("round", "signal", "bid")):
                        yield _Line(f"{place} ({part.app}.{part.round})" if part.app else place, part, own)


def _tell_sessions_apart(lines: Sequence[_Line]) -> None:
    """Each session has a subject 1. A name that plays the same round in two of them is two students."""
    sessions: dict[tuple[object, object], set[object]] = defaultdict(set)
    for _, part, own in lines:
        if own.get("session", "") != "" and (round := own.get("round", part.round or "")) != "":
            sessions[own.get("name", ""), round].add(own["session"])
    shared = {name for (name, _), found in sessions.items() if len(found) > 1}
    for _, _, own in lines:
        if own.get("name") in shared and str(own["name"]).lower() not in entries.NO_NAMES:
            own["name"] = f"{own['name']} (session {own['session']})"


def _check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise Unreadable(because("many-rows", f"it has more than {MOST_ROWS:,} rows", most=MOST_ROWS))


def _cell(cell: Any) -> object:
    """As a workbook holds it: text, a number or a date."""
    if isinstance(cell, Real) and not isinstance(cell, bool):
        return int(float(cell)) if float(cell).is_integer() else float(cell)
    return cell if isinstance(cell, datetime.date) else str(cell).strip()


def merge(tables: Mapping[str, Answers]) -> Merged:
    """A later answer replaces an earlier one. Rows with no name are students of their own."""
    kept: dict[tuple[str, int], tuple[str, str, Entry]] = {}
    spellings: dict[str, str] = {}
    last: dict[str, Entry] = {}
    problems, unnamed = [], Counter[str]()
    for file, answers in tables.items():
        for place, entry in answers:
            if isinstance(entry, Cause):
                problems.append(_left_out(file, place, entry))
                continue
            name = entry.name or f"row {place.partition(' (')[0]}" + f" of {file}" * (len(tables) > 1)
            if not entry.name and not entry.round:  # a DataFrame's index may repeat
                unnamed[name] += 1
                name += f" ({unnamed[name]})" * (unnamed[name] > 1)
            key, round = name_key(name), entry.round
            if not round:  # a new value is a new round
                round = last[key].round + (last[key].signal != entry.signal) if key in last else 1
            if earlier := kept.get((key, round)):
                problems.append(
                    _left_out(
                        *earlier[:2],
                        _again(name, place if earlier[0] == file else f"{place} ({file})", entry),
                    )
                )
            last[key] = entry._replace(name=spellings.setdefault(key, name), round=round)
            kept[key, round] = file, place, last[key]
    students = {key: number for number, key in enumerate(spellings)}
    return Merged([kept[at][2] for at in sorted(kept, key=lambda at: (students[at[0]], at[1]))], problems)


def _left_out(file: str, row: str, cause: Cause) -> Cause:
    return because("row-left-out", f"{file}: row {row} is left out: {cause}.", cause, file=file, row=row)


def _again(name: str, row: str, entry: Entry) -> Cause:
    advice = "" if entry.round else '. If that was another round, add a column "round"'
    return because("again", f"{name!r} answered again in row {row}{advice}", name=name, row=row)
