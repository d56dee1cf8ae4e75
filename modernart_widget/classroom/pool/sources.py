"""Where a pool's rounds come from: files, and experiments in this kernel."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, runtime_checkable

from modernart_widget._causes import Cause, because, cause_of
from modernart_widget._files import Found, StrPath, walk
from modernart_widget.classroom.pool.merging import InKernel, Merged
from modernart_widget.classroom.results.record import Row
from modernart_widget.classroom.results.sheets import MOST_BYTES, NotResults, Unreadable

# We cannot read the last, but a student who hands one in must not vanish without a word.
_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".ods", ".xls", ".numbers")

T = TypeVar("T")


@runtime_checkable
class HasRows(Protocol):
    def _pooled_rows(self) -> list[Row]:
        """The same list, for as long as nothing has changed."""


class Contents(NamedTuple):
    """A source gives the same object for as long as nothing has changed."""

    files: Mapping[str, Any]  # the rows in each
    problems: list[Cause]
    awaited: str | None = None  # a folder that does not exist yet


class Folder(Generic[T]):
    """A folder, a zip or one file. It reads each file once."""

    def __init__(self, path: StrPath, read: Callable[[bytes], list[T]], *, among_others: bool) -> None:
        self._given, self._path, self._reader = os.fspath(path), Path(path).expanduser().absolute(), read
        # A file that is named must not be passed over for its ending.
        self._suffixes = (*_SUFFIXES, self._path.suffix.lower()) if self._path.is_file() else _SUFFIXES
        self._among_others = among_others
        self._files: dict[Found, list[T] | Cause] = {}
        self._contents = Contents({}, [], self._given)

    def contents(self) -> Contents:
        # The first student's experiment makes the folder. Nothing makes a file that is named.
        is_file = self._path.suffix.lower() in (*_SUFFIXES, ".zip")
        if self._contents.awaited and not is_file and not self._path.exists():
            return self._contents
        found = walk(self._path, self._suffixes, MOST_BYTES)
        if found != list(self._files) or self._contents.awaited:
            self._files = {
                file: self._files[file] if file in self._files else self._read(file) for file in found
            }
            read = [(self._name(file), rows) for file, rows in self._files.items()]
            left_out = [
                because("left-out", f"{name} is left out: {cause}.", cause, file=name)
                for name, cause in read
                if isinstance(cause, str)
            ]
            self._contents = Contents({name: rows for name, rows in read if isinstance(rows, list)}, left_out)
        return self._contents

    def _name(self, file: Found) -> str:
        if not self._among_others:
            return str(file.name)
        is_whole = str(file.name) == self._path.name
        return self._given if is_whole else f"{self._given.rstrip('/')}/{file.name}"

    def _read(self, file: Found) -> list[T] | Cause:
        """Its rows, or the cause of there being none."""
        try:
            return file.problem or self._reader(file.data)
        except Unreadable as cause:
            # Learning platforms put a .txt receipt beside each file that is handed in.
            is_receipt = isinstance(cause, NotResults) and file.name.suffix.lower() == ".txt"
            return [] if is_receipt else cause_of(cause)


class Running:
    """An experiment, alone or in a room. Messages call it by its `number` among the sources."""

    def __init__(self, experiment: HasRows, number: int) -> None:
        self._experiment, self._name = experiment, InKernel(f"{type(experiment).__name__} {number}")
        self._contents = Contents({self._name: []}, [])

    def contents(self) -> Contents:
        try:
            rows = self._experiment._pooled_rows()
        except RuntimeError as error:
            raise RuntimeError(because("room-stopped", str(error))) from None
        if rows is not self._contents.files[self._name]:
            self._contents = Contents({self._name: rows}, [])
        return self._contents


class Sources:
    """Merges them again when any has changed."""

    def __init__(self, sources: Sequence[Folder[Any] | Running], merge: Callable[[Any], Merged]) -> None:
        self._sources, self._merge = sources, merge
        self._seen: list[Contents] = []
        self._merged = Merged([], [])

    def current(self) -> Merged:
        now = [source.contents() for source in self._sources]
        if list(map(id, now)) != list(map(id, self._seen)):
            merged = self._merge({name: rows for each in now for name, rows in each.files.items()})
            problems = [problem for each in now for problem in each.problems] + merged.problems
            awaited = next((each.awaited for each in now if each.awaited), None)
            self._seen, self._merged = now, Merged(merged.rows, problems, awaited)
        return self._merged
