"""One student's results on disk."""

import re
from collections import Counter
from pathlib import Path

from modernart_widget._causes import Cause, because, cause_of
from modernart_widget._files import free_name
from modernart_widget.classroom.accounts import account, write_shared
from modernart_widget.classroom.experiment.plan import Plan
from modernart_widget.classroom.results.reading import read
from modernart_widget.classroom.results.record import Row, letters, name_key, to_csv
from modernart_widget.classroom.results.sheets import Unreadable
from modernart_widget.wire.messages import Phrase, phrase

_LONGEST_STEM = 40
_OWNER_LETTERS = 6


def file_name(plan: Plan, name: str) -> str:
    """The account is part of it, so that two students with one name can share a folder."""
    stem = re.sub(r"\W+", "-", name_key(name))[:_LONGEST_STEM].strip("-") or "student"
    owner = letters(f"{name_key(name)}\n{account()}\n{plan.fingerprint}", _OWNER_LETTERS)
    return f"{stem}-{plan.id}-{owner}.csv"


class Store:
    """Trouble with the disk never stops the experiment: it becomes a `notice` for the student."""

    def __init__(self, folder: Path | None, plan: Plan, name: str) -> None:
        self.path = folder / file_name(plan, name) if folder else None
        self.notice: Phrase | None = None
        self._plan = plan
        self._known: bytes | None = None
        self._failed = False

    def news(self) -> list[Row]:
        """The rows in the file, unless it is as we last saw it."""
        if self.path is None:
            return []
        try:
            data = self.path.read_bytes()
        except OSError:
            return []
        if data == self._known:
            return []
        self._known = data
        try:
            return self._checked(read(data))
        except Unreadable as cause:
            self._set_aside(self.path, cause_of(cause))
            return []

    def is_behind(self, rows: list[Row]) -> bool:
        """Whether some of these rounds are in no file."""
        return bool(rows) and (self.path is None or self._failed)

    def save(self, rows: list[Row]) -> None:
        if self.path is None:
            return
        data = to_csv(rows).encode()
        try:
            if self._known is None and self.path.exists():
                self.path.read_bytes()  # never replace a file that we could not look into
            write_shared(self.path, data)
        except OSError as error:
            self._failed = True
            self._tell("lab.notice.unsaved", self.path, cause_of(error))
        else:
            self._known, self._failed = data, False
            if self.notice and self.notice.key == "lab.notice.unsaved":
                self.notice = None

    def _checked(self, rows: list[Row]) -> list[Row]:
        rows = sorted(rows, key=lambda row: (row.treatment, row.round))
        if {(row.experiment, row.run) for row in rows} != {(self._plan.id, rows[0].run)}:
            raise Unreadable(because("other-experiment", "it holds rounds of another experiment"))
        played = Counter(row.treatment for row in rows)  # the call may have had more rounds, or fewer
        parts = range(1, len(self._plan.treatments) + 1)
        whole = [(part, round) for part in parts for round in range(1, played[part] + 1)]
        if [(row.treatment, row.round) for row in rows] != whole:
            raise Unreadable(because("round-gaps", "rounds are missing or repeated"))
        return rows

    def _set_aside(self, path: Path, cause: Cause) -> None:
        kept = free_name(path.with_suffix(".damaged"))
        try:
            path.rename(kept)
        except OSError as error:
            self.path = None
            self._tell("lab.notice.unsaved", path, because("stuck", f"{cause}; {error.strerror}", cause))
        else:
            self._tell("lab.notice.damaged", kept, cause)

    def _tell(self, key: str, path: Path, cause: Cause) -> None:
        self.notice = phrase(key, cause, file=str(path))
