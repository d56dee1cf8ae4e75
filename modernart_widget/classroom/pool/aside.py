"""The bids that the instructor has set aside.

The marks are in the instructor's own folder, where no student can change them. They go with a bid into any
pool that holds it, be that a folder, a zip or a copy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import msgspec
import pandas as pd

from modernart_widget._spelling import brief
from modernart_widget.classroom.accounts import own_file, write_own
from modernart_widget.classroom.pool.groups import Round
from modernart_widget.classroom.pool.merging import Merged, place_of
from modernart_widget.classroom.results.record import Row, letters, name_key, student_of

_ID_LETTERS = 12
_EXAMPLE = 'pool.set_aside(pool.frame.query("bid > 200"))'


def id_of(row: Round) -> str:
    """It does not give the name away."""
    if isinstance(row, Row):
        return letters(repr((student_of(row.run), place_of(row))), _ID_LETTERS)
    return letters(repr((name_key(row.name), row.round, row.signal, row.bid, row.terms)), _ID_LETTERS)


class Marked:
    """The rounds that `read` gives, with this account's marks on them."""

    def __init__(self, read: Callable[[], Merged]) -> None:
        self._read, self._path = read, own_file("set-aside")
        self._plain = self._marked = Merged([], [])
        self._applied: dict[str, bool] = {}

    def current(self) -> Merged:
        """The same object as before, if nothing has changed."""
        plain, marks = self._read(), self._marks()
        if plain is not self._plain or marks != self._applied:
            rows = [_with_mark(row, marks) for row in plain.rows] if marks else plain.rows
            self._plain, self._applied, self._marked = plain, marks, plain._replace(rows=rows)
        return self._marked

    def mark(self, ids: Iterable[str], aside: bool) -> None:
        """Only what differs from the source is kept, so that a room's own marks still come through."""
        marks, given = self._marks(), {id_of(row): row.set_aside for row in self._plain.rows}
        for id in ids:
            marks.pop(id, None)
            if given.get(id, aside) != aside:
                marks[id] = aside
        write_own(self._path, msgspec.json.encode(marks))

    def _marks(self) -> dict[str, bool]:
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, bool])
        except (FileNotFoundError, NotADirectoryError, PermissionError):  # an account may have no home
            return {}
        except msgspec.DecodeError:
            raise ValueError(f"The list of bids set aside is damaged. Delete {self._path}.") from None


def _with_mark(row: Round, marks: dict[str, bool]) -> Round:
    mark = marks.get(id_of(row))
    return row if mark is None else row._replace(set_aside=mark)


def ids_in(chosen: object, rows: Sequence[Round]) -> list[str]:
    """Those of the rounds that the user has picked from a frame."""
    if isinstance(chosen, pd.Series) and "round" in chosen.index:
        chosen = chosen.to_frame().T
    if not isinstance(chosen, pd.DataFrame) or not {"name", "round"} <= set(chosen.columns):
        found = "a mask or other columns" if isinstance(chosen, pd.Series | pd.DataFrame) else brief(chosen)
        raise TypeError(f"Give rows of the pool's frame, with their name and round, not {found}: {_EXAMPLE}.")
    columns = [each for each in ("name", "experiment", "treatment", "round", "unit") if each in chosen]
    known: dict[tuple[object, ...], list[Round]] = defaultdict(list)
    for row in rows:
        known[tuple(getattr(row, column, None) for column in columns)].append(row)
    ids = []
    for key in chosen[columns].itertuples(index=False, name=None):
        if len(fitting := known[key]) != 1:
            which = ", ".join(f"{column} {cell}" for column, cell in zip(columns, key, strict=True))
            advice = " Give the rows with all their columns." * bool(fitting)
            raise ValueError(f"This pool has {len(fitting) or 'no'} rounds with {which}.{advice}")
        ids.append(id_of(fitting[0]))
    return ids
