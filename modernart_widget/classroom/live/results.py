"""An experiment's auctions as the rows of a results file."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from modernart_widget.classroom.live.records import GroupRecord, Json, Records
from modernart_widget.classroom.results.record import Row, letters, new_run

_ID_LETTERS = 8


class Played(NamedTuple):
    """A row with its student, and the `id` by which it is set aside."""

    student: int
    id: str
    row: Row


def played(records: Records, group: GroupRecord) -> Iterator[Played]:
    """Under the names that the students had then, and with no `run`."""
    if (result := group.result) is None:
        return
    experiment, aside = letters(records.progress.secret, _ID_LETTERS), records.progress.aside
    place: Json = {"treatment": group.treatment, "round": group.round, "experiment": experiment, "run": ""}
    for id, line in zip(group.line_ids(), result.lines, strict=True):
        row = Row(**place, **result.cells, **line.cells, set_aside=result.void or id in aside)
        yield Played(line.student, id, row)


def rows(records: Records, names: Mapping[int, str], only: int | None = None) -> list[Row]:
    """Those of the closed rounds, or `only` one student's. A student has one name throughout: the latest."""
    groups = [group for group in records.closed if only is None or only in group.students]
    found = [each for group in groups for each in played(records, group) if only in (None, each.student)]
    latest = {student: names.get(student, row.name) for student, _, row in found}
    runs = {
        student: new_run(name, f"{records.progress.secret}/{student}") for student, name in latest.items()
    }
    named = [row._replace(name=latest[student], run=runs[student]) for student, _, row in found]
    return sorted(named, key=lambda row: (row.treatment, row.round, row.group, row.seat, row.unit))
