"""Merges results files: drops repeated rounds, and numbers students who share a name."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from modernart_widget._causes import Cause, because
from modernart_widget.classroom.pool.tables.terms import Entry
from modernart_widget.classroom.results.markets import market_from
from modernart_widget.classroom.results.record import Row, is_run_of, name_key


class Merged(NamedTuple):
    rows: Sequence[Row | Entry]
    problems: list[Cause]

    def __repr__(self) -> str:
        students = len({row.name for row in self.rows})
        return f"<Pool: students={students}, rounds={len(self.rows)}, problems={len(self.problems)}>"


class _Run(NamedTuple):
    file: str
    rows: list[Row]

    @property
    def name(self) -> str:
        return self.rows[0].name


def merge(files: Mapping[str, list[Row]]) -> Merged:
    copies: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for file, rows in files.items():
        for row in rows:
            market = market_from(row.market)  # its letter case may have been changed
            copies[row.run][file].append(row._replace(market=repr(market)) if market else row)
    problems: list[Cause] = []
    runs = [_one_run([_Run(*copy) for copy in copies[run].items()], problems) for run in sorted(copies)]
    rows = [row for run in _told_apart(runs, problems) for row in run.rows]
    rows.sort(key=lambda row: (row.experiment, name_key(row.name), row.run, row.treatment, row.round))
    return Merged(rows, problems)


def _quality(copy: _Run) -> tuple[int, bool, bool]:
    """A newer copy has more rounds. Of two as new, the one whose name came through best."""
    intact = is_run_of(copy.name, copy.rows[0].run)
    return len(copy.rows), intact, copy.name not in (copy.name.upper(), copy.name.lower())


def _play(row: Row) -> tuple[object, ...]:
    return row.signal, row.bid, row.won, row.price, row.value


def _one_run(copies: list[_Run], problems: list[Cause]) -> _Run:
    copies.sort(key=_quality, reverse=True)
    best = copies[0]
    name = next((copy.name for copy in copies if is_run_of(copy.name, copy.rows[0].run)), None)
    if name is None:
        name = best.name
        message = f"{best.file}: the name {name!r} is not the one it was played under. It is kept."
        problems.append(because("renamed", message, file=best.file, name=name))
    rounds: dict[tuple[int, int], tuple[str, Row]] = {}
    for copy in copies:
        for row in copy.rows:
            file, kept = rounds.setdefault((row.treatment, row.round), (copy.file, row))
            if _play(kept) != _play(row):
                message = f"{copy.file}: {_place(row)} differs from the one in {file}, which is kept."
                problems.append(because("differs", message, _place(row), file=copy.file, other=file))
    rows = [rounds[place][1]._replace(name=name) for place in sorted(rounds)]
    if gap := next(
        (row for row in rows if row.round > 1 and (row.treatment, row.round - 1) not in rounds), None
    ):
        message = f"{best.file}: the round before {_place(gap)} is missing. The others are kept."
        problems.append(because("round-missing", message, _place(gap), file=best.file))
    return _Run(best.file, rows)


def _place(row: Row) -> Cause:
    message = f"round {row.round} of treatment {row.treatment}"
    return because("place", message, round=row.round, treatment=row.treatment)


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
