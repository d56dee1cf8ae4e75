"""Merges results files: drops copies, numbers students who share a name, and notices draws met twice."""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from modernart_widget._causes import Cause, because
from modernart_widget.classroom.pool.tables.terms import Entry
from modernart_widget.classroom.results import markets
from modernart_widget.classroom.results.record import Row, is_live, is_run_of, name_key, student_of

_Place = tuple[int, int, int]


class Merged(NamedTuple):
    rows: Sequence[Row | Entry]
    problems: list[Cause]
    awaited: str | None = None  # a folder that does not exist yet

    def __repr__(self) -> str:
        students = len({row.name for row in self.rows})
        counts = f"students={students}, rounds={len(self.rows)}, problems={len(self.problems)}"
        return f"<Pool: {counts}{f', waiting for {self.awaited!r}' * bool(self.awaited)}>"


class InKernel(str):
    """In place of a file's name: the rounds come from the experiment itself, which knows best."""


class _Run(NamedTuple):
    file: str
    rows: list[Row]

    @property
    def name(self) -> str:
        return self.rows[0].name


def merge(files: Mapping[str, list[Row]]) -> Merged:
    copies: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    spellings = _one_spelling({(row.market, row.market_data) for rows in files.values() for row in rows})
    for file, rows in files.items():
        for row in rows:
            text, data = spellings[row.market, row.market_data]
            copies[student_of(row.run)][file].append(row._replace(market=text, market_data=data))
    problems: list[Cause] = []
    runs = [_one_run([_Run(*copy) for copy in each.items()], problems) for each in copies.values()]
    runs = _told_apart(sorted(runs, key=lambda run: run.rows[0].run), problems)
    problems += _repeats(runs)
    rows = [row for run in runs for row in run.rows]
    rows.sort(key=lambda row: (row.experiment, name_key(row.name), row.run, place_of(row)))
    return Merged(rows, problems)


def place_of(row: Row) -> _Place:
    """What tells a row from the others of its run."""
    return row.treatment, row.round, row.unit


def _one_spelling(found: set[tuple[str, str]]) -> dict[tuple[str, str], markets.Stored]:
    """A market may have been written in several ways, or had its letter case changed."""
    tables = {text.lower(): data for text, data in found if data and markets.market_from(text, data)}
    alike: dict[str, dict[tuple[str, str], markets.Stored]] = defaultdict(dict)
    for text, data in found:
        whole = markets.Stored(text, tables.get(text.lower(), ""))
        market = markets.market_from(*whole)
        alike[markets.identity_of(*whole)][text, data] = markets.stored(market) if market else whole
    return {
        key: min(spelt.values(), key=lambda each: (len(each.data), each.text.isupper(), each.text))
        for spelt in alike.values()
        for key in spelt
    }


def _quality(copy: _Run) -> tuple[bool, int, bool, bool]:
    """A newer copy has more rounds. Of two as new, the one whose name came through best."""
    intact = is_run_of(copy.name, copy.rows[0].run)
    has_case = copy.name not in (copy.name.upper(), copy.name.lower())
    return isinstance(copy.file, InKernel), len(copy.rows), intact, has_case


def _play(row: Row) -> tuple[object, ...]:
    return row.signal, row.bid, row.won, row.price, row.value


def _one_run(copies: list[_Run], problems: list[Cause]) -> _Run:
    copies.sort(key=_quality, reverse=True)
    best = copies[0]
    named = next((copy for copy in copies if is_run_of(copy.name, copy.rows[0].run)), None)
    name, run = (named or best).name, (named or best).rows[0].run
    if named is None:
        message = f"{best.file}: the name {name!r} is not the one it was played under. It is kept."
        problems.append(because("renamed", message, file=best.file, name=name))
    rounds: dict[_Place, tuple[str, Row]] = {}
    for copy in copies:
        for row in copy.rows:
            file, kept = rounds.setdefault(place_of(row), (copy.file, row))
            if _play(kept) != _play(row):
                message = f"{copy.file}: {_place(row)} differs from the one in {file}, which is kept."
                problems.append(because("differs", message, _place(row), file=copy.file, other=file))
            # A student's copy may be older than the instructor's mark. Only the room can take one back.
            if row.set_aside and not (is_live(row) and isinstance(file, InKernel)):
                rounds[place_of(row)] = file, kept._replace(set_aside=True)
    rows = [rounds[place][1]._replace(name=name, run=run) for place in sorted(rounds)]
    alone = (row for row in rows if not is_live(row))  # in a room one may come late, or sit a round out
    if gap := next(
        (row for row in alone if row.round > 1 and (row.treatment, row.round - 1, 1) not in rounds), None
    ):
        message = f"{best.file}: the round before {_place(gap)} is missing. The others are kept."
        problems.append(because("round-missing", message, _place(gap), file=best.file))
    return _Run(best.file, rows)


def _place(row: Row) -> Cause:
    message = f"round {row.round} of treatment {row.treatment}"
    return because("place", message, round=row.round, treatment=row.treatment)


def _repeats(runs: list[_Run]) -> Iterator[Cause]:
    """Version 1 dealt a student the same values in every experiment with one seed."""
    by_name: dict[str, list[_Run]] = defaultdict(list)
    for run in runs:
        by_name[name_key(run.name)].append(run)
    for one, other in (pair for own in by_name.values() for pair in itertools.combinations(own, 2)):
        if count := _dealt_twice(one.rows, other.rows):
            message = (
                f"{other.file}: {other.name!r} met the draws of {one.file} again (rounds: {count}), and may "
                "have known the robots' bids in the later go. Both are kept."
            )
            yield because("repeat", message, file=other.file, name=other.name, other=one.file, rounds=count)


def _dealt_twice(one: list[Row], other: list[Row]) -> int:
    """The number of rounds. One value may come again by chance, and so may many of a few discrete ones."""
    first = {place_of(row): row for row in one if not is_live(row)}
    parts: dict[int, list[tuple[Row, Row]]] = defaultdict(list)
    for row in other:
        if place_of(row) in first and not is_live(row) and not row.market.lower().startswith("drawn"):
            parts[row.treatment].append((first[place_of(row)], row))
    same = [pair for part in parts.values() if all(a.signal == b.signal for a, b in part) for pair in part]
    return (
        len(same)
        if len(same) > 1 or any(a.best_rival and a.best_rival == b.best_rival for a, b in same)
        else 0
    )


def _told_apart(runs: list[_Run], problems: list[Cause]) -> list[_Run]:
    taken = {name_key(run.name) for run in runs}
    first: dict[tuple[str, str], _Run] = {}
    named = []
    for run in runs:
        namesake = first.setdefault((run.rows[0].experiment, name_key(run.name)), run)
        if namesake is run:
            named.append(run)
            continue
        names = (f"{run.name} ({number})" for number in itertools.count(2))
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        named.append(_Run(run.file, [row._replace(name=name) for row in run.rows]))
        message = (
            f"{run.file}: {run.name!r} also played in {namesake.file}, so there are two students of that "
            f"name, or one played twice. This one is kept as {name!r}."
        )
        problems.append(
            because("namesake", message, file=run.file, name=run.name, other=namesake.file, new=name)
        )
    return named
